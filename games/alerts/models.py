from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Device, Player, User


class Kind(models.TextChoices):
    TURN = "turn", _("It is your turn")
    SEAT = "seat", _("You have a seat at a new table")
    NUDGE = "nudge", _("Someone nudges you")
    REMINDER = "reminder", _("The computer will soon play for you")
    MATCH = "match", _("Your tournament table is ready")


class Choices(models.Model):
    """What one person is told, how and when, in all their families. Someone without a row is told nothing."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="alert_choices")
    muted = models.JSONField(default=list)  # kinds
    by_push = models.BooleanField(default=False)
    # Whose address gets the e-mails, if anyone's: the user's own, or that of an adult who chose it for a child.
    mailbox = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    quiet_from = models.TimeField(null=True, blank=True)
    quiet_until = models.TimeField(null=True, blank=True)
    time_zone = models.CharField(max_length=64, default="UTC")
    # How the site was reached, and read, when this was chosen. They serve where no setting or account says.
    site_url = models.CharField(max_length=300, blank=True)
    language = models.CharField(max_length=8, blank=True)

    def __str__(self) -> str:
        return str(self.user)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def quiet_ends(self, now: datetime) -> datetime | None:
        """When the quiet hours end, if `now` lies within them."""
        begins, ends, local = self.quiet_from, self.quiet_until, now.astimezone(self.zone)
        if begins is None or ends is None:
            return None
        if not (begins <= local.time() < ends if begins <= ends else not ends <= local.time() < begins):
            return None
        day = local.date() + timedelta(days=local.time() >= ends)
        return datetime.combine(day, ends.replace(fold=local.fold), self.zone).astimezone(UTC)


class Subscription(models.Model):
    """Where a browser takes push messages. It ends with the device's session, however that ends."""

    device = models.OneToOneField(Device, models.CASCADE, related_name="subscription")
    endpoint = models.TextField()
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=32)
    rests_until = models.DateTimeField(null=True, blank=True)  # its service has asked us to wait

    def __str__(self) -> str:
        return str(self.device)


class SiteKey(models.Model):
    """The one VAPID key pair, to which every subscription is bound. It is here so that it travels with a backup."""

    private = models.TextField()  # PEM
    public = models.TextField()  # PEM
    for_browsers = models.CharField(max_length=100)  # the public key as `applicationServerKey`

    def __str__(self) -> str:
        return self.for_browsers


class Alert(models.Model):
    """The latest thing of its kind that a player was to be told about a subject. It stays, so as not to be told twice.

    It holds no words: those are written when it is sent, if it is still true. See `games.alerts.messages`.
    """

    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=12, choices=Kind)
    subject = models.BigIntegerField()  # the id of a table, or of whatever the kind is about
    moment = models.BigIntegerField(default=0)  # which turn, say; only a later moment is news again
    details = models.JSONField(default=dict)  # for the words; never a name or a card
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "subject", "player"], name="one_alert_of_a_kind")]

    def __str__(self) -> str:
        return f"{self.kind} {self.subject}"


class Delivery(models.Model):
    """An alert that has yet to go one way: to a subscription, or else by e-mail."""

    alert = models.ForeignKey(Alert, models.CASCADE, related_name="deliveries")
    subscription = models.ForeignKey(Subscription, models.CASCADE, null=True, blank=True, related_name="+")
    due = models.DateTimeField(db_index=True)
    failures = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return str(self.alert)


class Look(models.Model):
    """Until when a player counts as looking at a page, or when they last did."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    path = models.CharField(max_length=100)
    tab = models.CharField(max_length=32)  # the one that last said so, which alone can take it back
    until = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "path"], name="one_look_at_a_page")]

    def __str__(self) -> str:
        return self.path
