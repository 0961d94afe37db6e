"""The pages that concern the server itself."""

import sys
import tempfile
from collections.abc import AsyncIterator
from typing import IO

from django.conf import settings
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.views import defaults
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.access import Access, allow
from config.hosting.backups import archive, offsite
from config.runtime.database.trouble import is_outage, trouble_message

PLAIN_TEXT = "text/plain; charset=utf-8"
CHUNK = 2**20


@allow(Access.ANYONE)
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except Error:
        return HttpResponse("The database does not answer.\n", status=503, content_type=PLAIN_TEXT)
    return HttpResponse("ok\n", content_type=PLAIN_TEXT)


@allow(Access.ADMIN)
@require_POST
@never_cache
def download_backup(request: HttpRequest) -> StreamingHttpResponse:
    file = tempfile.TemporaryFile(dir=settings.DATA_DIR)  # noqa: SIM115 - closed once it has been sent
    with archive.take_snapshot() as snapshot:
        archive.write(snapshot, file)
    offsite.note_copy()
    headers = {
        "Content-Disposition": content_disposition_header(True, f"kortkveld-{timezone.localdate()}.zip"),
        "Content-Length": file.tell(),
        "Content-Encoding": "identity",
    }
    return StreamingHttpResponse(_chunks(file), content_type="application/zip", headers=headers)


def server_error(request: HttpRequest) -> HttpResponse:
    """A full disk or an absent database is no fault in the code, and gets words that say what to do."""
    error = sys.exception()
    if error and is_outage(error):
        return HttpResponse(trouble_message(error), status=503, content_type=PLAIN_TEXT, headers={"Retry-After": "5"})
    return defaults.server_error(request)


async def _chunks(file: IO[bytes]) -> AsyncIterator[bytes]:
    with file:
        file.seek(0)
        while chunk := file.read(CHUNK):
            yield chunk
