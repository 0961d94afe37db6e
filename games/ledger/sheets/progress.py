"""How far an import has come. It runs in one transaction, so the database cannot tell other requests."""

from django.core.cache import cache

SECONDS_KEPT = 300


def report(import_id: int, done: int, total: int) -> None:
    cache.set(f"import-progress:{import_id}", {"done": done, "total": total}, SECONDS_KEPT)


def latest(import_id: int) -> dict[str, int]:
    """Empty while the file is still being read."""
    return dict(cache.get(f"import-progress:{import_id}", {}))


def forget(import_id: int) -> None:
    cache.delete(f"import-progress:{import_id}")
