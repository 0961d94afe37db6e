import gettext
import re

import pytest

from config.ui import catalogues


def _forms(text):
    return [text] if isinstance(text, str) else list(text)


def _placeholders(text):
    return set(re.findall(r"%\(\w+\)[sd]|\{\w+\}", text))


@pytest.mark.parametrize("language", catalogues.LANGUAGES)
def test_every_string_is_translated_and_compiled(language):
    catalogue = catalogues.updated(language)
    assert catalogues.untranslated(catalogue) == [], "run: kortkveld translations"
    with catalogues.po_path(language).with_suffix(".mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    for message in filter(lambda message: message.id, catalogue):
        sources, strings = _forms(message.id), _forms(message.string)
        prefix = f"{message.context}\x04" if message.context else ""
        assert compiled.gettext(prefix + sources[0]) == strings[0], "run: kortkveld translations"
        assert _placeholders(strings[-1]) == _placeholders(sources[-1])
