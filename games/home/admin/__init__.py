"""What only the site's admin sees: families, players, users and the ledger."""

from django.contrib import admin
from django.contrib.auth import admin as auth_admin  # noqa: F401  (it registers Group)
from django.contrib.auth.models import Group

admin.site.unregister(Group)  # who may do what follows from a player's role
