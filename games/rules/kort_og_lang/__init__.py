"""Kort og lang, the Norwegian twelve-round rummy."""

from games.rules.kort_og_lang.game import KortOgLang

KORT_OG_LANG = KortOgLang()
