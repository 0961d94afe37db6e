"""The rules by id, for records and commands. The site's own list of games is `games.catalog`."""

from games.rules.athlete import ATHLETE
from games.rules.base import AnyRules
from games.rules.kort_og_lang import KORT_OG_LANG

GAMES: dict[str, AnyRules] = {
    ATHLETE.id: ATHLETE,
    KORT_OG_LANG.id: KORT_OG_LANG,
}
