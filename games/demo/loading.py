"""The demo's families, from their people to their closed seasons."""

import tomllib
from datetime import timedelta
from importlib.resources import files

from django.db import transaction
from django.utils import timezone

from accounts.models import Family
from accounts.names import fold
from accounts.services.families import create_family, save_house_rules
from accounts.services.players import add_player
from games.demo import history, sign_ins, tables, tournaments
from games.demo.cast import Cast
from games.ledger.models import Source
from games.ledger.queries import finished_games
from games.rules.reading import Json
from games.seasons.services import close_season, enter_champions


def demo_families() -> list[Family]:
    """Those that the demo made, and not one that has only imported an export of its games."""
    marked = Family.objects.filter(games__source_key__startswith=history.MARK, games__source=Source.PAD)
    return list(marked.distinct().order_by("pk"))


@transaction.atomic
def load() -> list[sign_ins.SignIn]:
    """Load the demo unless it is there. Returns the sign-ins that were made."""
    if demo_families():
        return []
    made = [sign_ins.create_admin()]
    for seed in tomllib.loads(files("seeds").joinpath("families.toml").read_text(encoding="utf-8"))["families"]:
        cast = _family(seed)
        signing_in = (person for person in seed["people"] if "username" in person)
        made += [sign_ins.create_for(cast.named(person["name"]), person["username"]) for person in signing_in]
        history.play_years(cast, seed["notes"])
        history.import_sheets(cast, seed["sheets"])
        history.keep_a_pad(cast, seed["correction"])
        for tournament in seed["tournaments"]:
            tournaments.hold(cast, **tournament)
        for table in seed["tables"]:
            tables.leave_in_play(cast, **table)
        _close_seasons(cast, seed["open_seasons"], seed["old_champions"])
    return made


def _family(seed: Json) -> Cast:
    taken = fold(seed["name"]) in map(fold, Family.objects.values_list("name", flat=True))
    family = create_family(f"{seed['name']} (demo)" if taken else seed["name"], time_zone=seed["time_zone"])
    for kind, options in seed["house_rules"].items():
        save_house_rules(family, kind, options)
    cast = Cast(family, timezone.localdate(timezone=family.zone))
    for person in seed["people"]:
        born = cast.today - timedelta(days=person["age"] * 366 + cast.random.randrange(200))
        organiser = person.get("organiser", False)
        player = add_player(family, person["name"], role=person["role"], birth_date=born, is_organiser=organiser)
        cast.skills[player] = person["skill"]
    return cast


def _close_seasons(cast: Cast, left_open: int, old_champions: list[str]) -> None:
    years = [day.year for day in finished_games(cast.family).dates("played_on", "year")]
    for year in years:
        if year < cast.today.year - left_open:
            close_season(cast.family, year)
    for age, name in enumerate(old_champions, start=1):
        enter_champions(cast.family, years[0] - age, [cast.named(name)])
