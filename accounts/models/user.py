import unicodedata
from typing import Any, ClassVar

from django.conf import settings
from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.names import fold, fold_case

POWERS = {"is_staff", "is_superuser"}


class UserManager(auth.UserManager["User"]):
    def named(self, name: str) -> models.QuerySet["User"]:
        """Who signs in with this user name or e-mail address, however it is typed."""
        exact = self._stored_as(fold_case(name))
        return exact if fold(name) == fold_case(name) or exact.exists() else self._stored_as(fold(name))

    def _stored_as(self, folded: str) -> models.QuerySet["User"]:
        return self.filter(models.Q(folded_name=folded) | models.Q(email=folded)) if folded else self.none()

    def get_by_natural_key(self, username: str | None) -> "User":
        if user := self.filter(folded_name=fold_case(username or "")).first() or self.named(username or "").first():
            return user
        raise self.model.DoesNotExist


class User(auth.AbstractUser):
    """Someone who signs in. Who they are at a family's table is a `Player`."""

    folded_name = models.TextField(unique=True, editable=False)
    language = models.CharField(_("language"), max_length=8, choices=settings.LANGUAGES, blank=True)

    objects: ClassVar[UserManager] = UserManager()
    powers_suspended = False

    class Meta:
        verbose_name = _("account")
        verbose_name_plural = _("accounts")
        constraints = [
            models.UniqueConstraint(fields=["email"], condition=~models.Q(email=""), name="one_account_per_address")
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.folded_name, self.email = fold_case(self.username), fold_case(self.email)
        fields = kwargs.get("update_fields")
        if self.powers_suspended:
            everything = [field.name for field in self._meta.fields if not field.primary_key]
            fields = set(everything if fields is None else fields) - POWERS
        if fields is not None:
            kwargs["update_fields"] = {*fields, "folded_name"} if "username" in fields else fields
        super().save(*args, **kwargs)

    def clean(self) -> None:
        super().clean()
        if taken := self.names_taken(self.username, self.email):
            raise ValidationError(taken)

    def set_password(self, raw_password: str | None) -> None:
        super().set_password(raw_password and unicodedata.normalize("NFC", raw_password))

    def check_password(self, raw_password: str) -> bool:
        """An å is one character on some keyboards and two on others."""
        return super().check_password(raw_password and unicodedata.normalize("NFC", raw_password))

    def names_taken(self, username: str, email: str) -> dict[str, str]:
        """What is wrong with this user name and address, by field. Either signs in, so they share one namespace."""
        complaints = {
            "username": (username, _("That user name is taken. Try adding a surname or a number.")),
            "email": (email, _("Another account has that e-mail address.")),
        }
        return {
            field: str(complaint)
            for field, (name, complaint) in complaints.items()
            if User.objects.named(name).exclude(pk=self.pk).exists()
        }

    def suspend_powers(self) -> None:
        """Stop being the site's admin for as long as this object lives. It is never saved."""
        self.powers_suspended = True
        self.is_staff = self.is_superuser = False
