"""Three years of card nights: with real cards, played live, and from old sheets."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta
from importlib.resources import files
from string import Template

from accounts.models import Player
from games.bots.selfplay import play_game
from games.catalog import Kind
from games.demo.cast import Cast
from games.ledger.models import Source
from games.ledger.services.bulk import FinishedGame, add_finished_games
from games.ledger.services.corrections import correct_scores
from games.ledger.services.games import record_round
from games.ledger.services.pads import finish_pad, open_pad
from games.ledger.sheets.reading import Interview, read_file
from games.ledger.sheets.services import import_games
from games.ledger.sums import Mark
from games.rules.kort_og_lang.moves import Knock

MARK = "demo:"  # begins the source key of these games, by which the demo is known again
DAYS = 3 * 365
LIVE_GAMES = 4


def play_years(cast: Cast, notes: list[str]) -> None:
    evenings = [(day, hour) for day in _card_nights(cast) for hour in range(19, 19 + cast.random.randint(1, 3))]
    live = range(len(evenings) - 1, 0, -5)[:LIVE_GAMES]
    games = []
    for index, (day, hour) in enumerate(evenings):
        kind = Kind.ATHLETE if index % 2 else Kind.KORT_OG_LANG
        players = cast.random.sample(cast.members, cast.random.randint(3, 5))
        if index in live:
            game = _played_live(cast, kind, players[:3], day, against_computer=index in live[1:3])
        else:
            game = _with_real_cards(cast, kind, players, day, early_night=index % 26 == 8)
        note = cast.random.choice(notes) if index % 9 == 0 else ""
        games.append(replace(game, ended_at=cast.evening(day, hour), notes=note, source_key=f"{MARK}{index}"))
    add_finished_games(cast.family, games, by=cast.host)


def _card_nights(cast: Cast) -> Iterator[date]:
    days_ago = DAYS
    while days_ago > 2:
        yield cast.today - timedelta(days=days_ago)
        days_ago -= cast.random.choice([7, 14, 14, 21, 28])


def _with_real_cards(cast: Cast, kind: str, players: list[Player], day: date, *, early_night: bool) -> FinishedGame:
    options = cast.family.house_rules.get(kind, {})
    rounds: list[list[int | None]] = [[*scores] for scores in cast.rounds(kind, players, options)]
    if early_night:  # the youngest goes to bed, and the others give up before the end
        youngest = players.index(max(players, key=lambda player: player.birth_date or date.min))
        rounds = rounds[:9]
        for scores in rounds[6:]:
            scores[youngest] = None
            if 0 not in scores:
                scores[youngest - 1] = 0
    return FinishedGame(
        kind=kind, seats=players, played_on=day, rounds=rounds, options=options, short=early_night, source=Source.PAD
    )


def _played_live(cast: Cast, kind: str, players: list[Player], day: date, *, against_computer: bool) -> FinishedGame:
    """Computer players make the moves, so that the game has a record to replay."""
    seats: list[Player | str] = [*players, *["normal"] * against_computer]
    names = [f"Seat {seat + 1}" for seat in range(len(seats))]
    options = cast.family.house_rules.get(kind, {})
    record = play_game(kind, ["normal"] * len(seats), cast.random.randrange(10**6), options=options, players=names)
    knockers = [move.seat for move in record.moves if isinstance(move, Knock)]
    return FinishedGame(
        kind=kind,
        seats=seats,
        played_on=day,
        rounds=record.replay().scores,
        options=options,
        source=Source.LIVE,
        record=record.to_json(),
        counts=[{"knocks": knockers.count(seat)} for seat in range(len(seats))] if kind == Kind.KORT_OG_LANG else (),
    )


def import_sheets(cast: Cast, names: list[str]) -> None:
    """The sheets leave their year open, so that they never grow old."""
    for name in names:
        sheet = Template(files("seeds").joinpath("sheets", name).read_text(encoding="utf-8"))
        games = read_file(sheet.substitute(year=cast.today.year - 2).encode(), Interview(cast.today))
        import_games(cast.family, name, games)


def keep_a_pad(cast: Cast, reason: str) -> None:
    """Yesterday's game, round by round, with a score put right afterwards."""
    kind, players = Kind.KORT_OG_LANG, cast.members[:4]
    game = open_pad(cast.family, kind, players, options={}, played_on=cast.today - timedelta(days=1))
    rounds = cast.rounds(kind, players, {})
    for number, scores in enumerate(rounds, start=1):
        record_round(game, number, scores, contract=number, out=scores.index(0))
    finish_pad(game, by=cast.host)
    worst = max(rounds[6])
    correct_scores(game, {(rounds[6].index(worst), 7): Mark(worst + 20)}, by=cast.host, reason=reason)
