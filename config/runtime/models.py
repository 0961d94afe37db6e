from django.db import models
from django.utils import timezone


class SentForm(models.Model):
    """A form that has been sent, and the answer that it gets if it is sent again."""

    digest = models.CharField(max_length=64, primary_key=True)
    # Answers hold links, codes and cookies, so each is sealed with a key that only its own form gives.
    answer = models.BinaryField(null=True)
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.digest
