"""Extracting and compiling the translations with Babel, so that nobody needs gettext installed."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.conf import settings
from django.utils.translation.template import templatize

LANGUAGES = ("sv", "nb")
# Each app's catalogue, and the paths whose strings it holds. The longest matching path wins.
SOURCES = {
    "accounts": ("accounts", "games/people", "templates/accounts", "templates/people", "templates/registration"),
    "config": ("config", "templates"),
    "games/home": ("games/home", "templates/home"),
    "games/ledger": ("games/ledger", "templates/ledger"),
    "games/ledger/sheets": ("games/ledger/sheets", "templates/sheets"),
    "games/seasons": (
        "games/seasons",
        "games/backoffice/admin",
        "accounts/admin_scope",
        "templates/seasons",
        "templates/admin",
    ),
    "games/tables": ("games/tables", "games/rules", "templates/tables"),
    "games/tables/replays": ("games/tables/replays", "templates/replays"),
    "games/tournaments": ("games/tournaments", "templates/tournaments", "templates/admin/tournaments"),
}
KEYWORDS = {
    **DEFAULT_KEYWORDS,
    "gettext_noop": None,
    **{f"{name}_lazy": DEFAULT_KEYWORDS[name] for name in ("gettext", "ngettext", "pgettext", "npgettext")},
}


def po_path(app: str, language: str) -> Path:
    return Path(settings.BASE_DIR, app, "locale", language, "LC_MESSAGES", "django.po")


def stored(app: str, language: str) -> Catalog:
    path = po_path(app, language)
    if not path.exists():
        return Catalog(locale=language, project="Kortkveld", header_comment="", fuzzy=False)
    return read_po(BytesIO(path.read_bytes()))


def updated(app: str, language: str) -> Catalog:
    """The stored catalogue, brought in line with the strings that the code holds now."""
    template = Catalog()
    for path in _files(app):
        for _, message, _, context, *_ in extract("python", BytesIO(_as_python(path).encode()), KEYWORDS):
            template.add(message, context=context)
    catalogue = stored(app, language)
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    return catalogue


def untranslated(catalogue: Catalog) -> list[str]:
    missing = []
    for message in catalogue:
        strings = message.string if isinstance(message.string, tuple | list) else [message.string]
        if message.id and not all(strings):
            missing.append(f"{message.context}::{message.id}" if message.context else str(message.id))
    return missing


def save(app: str, language: str, catalogue: Catalog) -> None:
    path = po_path(app, language)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalogue, width=120, no_location=True, sort_output=True, ignore_obsolete=True)
    with path.with_suffix(".mo").open("wb") as file:
        write_mo(file, catalogue)


def _files(app: str) -> Iterator[Path]:
    root = Path(settings.BASE_DIR)
    owners = {prefix: owner for owner, prefixes in SOURCES.items() for prefix in prefixes}
    for folder in sorted({prefix.split("/")[0] for prefix in SOURCES[app]}):
        for path in sorted((root / folder).rglob("*")):
            name = path.relative_to(root).as_posix()
            prefix = max(filter(name.startswith, owners), key=len, default="")
            if owners.get(prefix) == app and path.suffix in ((".html", ".txt") if folder == "templates" else (".py",)):
                yield path


def _as_python(path: Path) -> str:
    source = path.read_text(encoding="utf-8")
    if path.suffix == ".py":
        return source
    # A template's indentation means nothing, and Python's tokenizer would object to it.
    return "\n".join(line.strip() for line in templatize(source, origin=str(path)).splitlines())
