"""What only the site's admin sees: families, players, accounts and the ledger."""

from django.contrib import admin
from django.contrib.auth import admin as auth_admin  # noqa: F401 - it registers Group
from django.contrib.auth.models import Group
from django_otp.plugins.otp_totp.admin import TOTPDevice

from games.backoffice.admin import families, ledger, users

__all__ = ["families", "ledger", "users"]

admin.site.unregister(Group)  # who may do what follows from a player's role
admin.site.unregister(TOTPDevice)  # its pages would show one admin another's key
