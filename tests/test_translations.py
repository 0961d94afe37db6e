import gettext
import re
from collections import defaultdict

import pytest
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.utils import translation

from config.ui import catalogues

CATALOGUES = [(app, language) for app in catalogues.SOURCES for language in catalogues.LANGUAGES]


def _forms(text):
    return [text] if isinstance(text, str) else list(text)


def _placeholders(text):
    return set(re.findall(r"%\(\w+\)[sd]|\{\w+\}", text))


@pytest.mark.parametrize(("app", "language"), CATALOGUES)
def test_every_string_is_translated_and_compiled(app, language):
    catalogue = catalogues.updated(app, language)
    assert catalogues.untranslated(catalogue) == [], f"run: kortkveld translations {app}"
    with catalogues.po_path(app, language).with_suffix(".mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    for message in filter(lambda message: message.id, catalogue):
        sources, strings = _forms(message.id), _forms(message.string)
        prefix = f"{message.context}\x04" if message.context else ""
        assert compiled.gettext(prefix + sources[0]) == strings[0], f"run: kortkveld translations {app}"
        assert _placeholders(strings[-1]) == _placeholders(sources[-1])


@pytest.mark.parametrize("language", catalogues.LANGUAGES)
def test_the_catalogues_agree_since_only_one_of_them_wins(language):
    readings = defaultdict(set)
    for app in catalogues.SOURCES:
        for message in filter(lambda message: message.id, catalogues.stored(app, language)):
            readings[message.context, _forms(message.id)[0]].add(tuple(_forms(message.string)))
    assert {source: strings for source, strings in readings.items() if len(strings) > 1} == {}


@pytest.mark.parametrize("language", catalogues.LANGUAGES)
def test_what_django_says_of_a_poor_password_is_translated(language):
    with translation.override(language), pytest.raises(ValidationError) as refusal:
        validate_password("123456")
    too_short, too_common = refusal.value.messages
    assert "8" in too_short
    assert "password" not in too_short + too_common
