"""Extracting and compiling the translations with Babel, so that nobody needs gettext installed."""

from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.conf import settings
from django.utils.translation.template import templatize

LANGUAGES = [code for code, _name in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
TEXTS = {"accounts": "*.py", "config": "*.py", "games": "*.py", "templates": "*.*"}
KEYWORDS = {
    **DEFAULT_KEYWORDS,
    "gettext_noop": None,
    **{f"{name}_lazy": DEFAULT_KEYWORDS[name] for name in ("gettext", "ngettext", "pgettext", "npgettext")},
}


def po_path(language: str) -> Path:
    return Path(settings.BASE_DIR, "config", "locale", language, "LC_MESSAGES", "django.po")


def stored(language: str) -> Catalog:
    path = po_path(language)
    if not path.exists():
        return Catalog(locale=language, project="Kortkveld", header_comment="", fuzzy=False)
    return read_po(BytesIO(path.read_bytes()))


def updated(language: str) -> Catalog:
    """The stored catalogue, brought in line with the strings that the code holds now."""
    template = Catalog()
    for path in (path for folder, name in TEXTS.items() for path in Path(settings.BASE_DIR, folder).rglob(name)):
        for _, message, _, context, *_ in extract("python", BytesIO(_as_python(path).encode()), KEYWORDS):
            template.add(message, context=context)
    catalogue = stored(language)
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    return catalogue


def untranslated(catalogue: Catalog) -> list[str]:
    missing = []
    for message in catalogue:
        strings = message.string if isinstance(message.string, tuple | list) else [message.string]
        if message.id and not all(strings):
            missing.append(f"{message.context}::{message.id}" if message.context else str(message.id))
    return missing


def save(language: str, catalogue: Catalog) -> None:
    path = po_path(language)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalogue, width=120, no_location=True, sort_output=True, ignore_obsolete=True)
    with path.with_suffix(".mo").open("wb") as file:
        write_mo(file, catalogue)


def _as_python(path: Path) -> str:
    source = path.read_text(encoding="utf-8")
    if path.suffix == ".py":
        return source
    # A template's indentation means nothing, and Python's tokenizer would object to it.
    return "\n".join(line.strip() for line in templatize(source, origin=str(path)).splitlines())
