from uuid import uuid4

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from config.runtime import addresses


class SentForm(models.Model):
    """A form that has been sent, and the answer that it gets if it is sent again."""

    digest = models.CharField(max_length=64, primary_key=True)
    # Answers hold links, codes and cookies, so each is sealed with a key that only its own form gives.
    answer = models.BinaryField(null=True)
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.digest


class Job(models.Model):
    """Long work as the one who waits for it sees it."""

    class State(models.TextChoices):
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        INTERRUPTED = "interrupted"

    id = models.UUIDField(primary_key=True, default=uuid4)
    # Nobody, if the work signed its owner out. Its address is then the only key to it.
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    key = models.CharField(max_length=100, blank=True)
    title = models.TextField()
    then = models.TextField()  # the address to go on to
    state = models.CharField(max_length=12, choices=State, default=State.RUNNING)
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)  # 0 until there is something to count
    message = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return addresses.bare(reverse("home:job", args=[self.pk]))  # the work may be to delete the family


class Chore(models.Model):
    """A call that long work still owes, whatever becomes of its process: see `jobs.steps`."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    function = models.CharField(max_length=200)
    arguments = models.JSONField()
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.function
