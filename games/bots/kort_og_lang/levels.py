"""The three levels of kort og lang."""

from games.bots.kort_og_lang.easy import Easy
from games.bots.kort_og_lang.normal import Normal
from games.bots.kort_og_lang.strong import Strong

PLAYERS = {"easy": Easy.choose, "normal": Normal.choose, "strong": Strong.choose}
