"""A lobby's join link. It is derived from the secret key, so nothing is stored, and it dies when the game begins."""

from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from games.tables.models import Table


def _token(table: Table) -> str:
    return salted_hmac("join-table", f"{table.pk} {table.opened_at.timestamp()}", algorithm="sha256").hexdigest()[:24]


def join_path(table: Table) -> str:
    return reverse("tables:join", args=[table.pk, _token(table)])


def invited_to(table_id: int, token: str) -> Table | None:
    table = Table.objects.filter(pk=table_id).select_related("family", "host").first()
    return table if table and constant_time_compare(token, _token(table)) else None
