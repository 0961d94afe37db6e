"""A family with a long history, for the benchmarks that read one."""

from collections.abc import Iterator
from datetime import date, timedelta
from random import Random

from accounts.models import Family, Player, Role, User
from accounts.services.players import add_player
from games.catalog import Kind
from games.ledger.models import Source
from games.ledger.services.bulk import FinishedGame, add_finished_games
from games.rules.kort_og_lang.contracts import CONTRACTS

NAMES = ("Kari", "Åse", "Ola", "Bjørn", "Märta", "Sven", "Elsa", "Nils")
LAST_DAY = date(2025, 12, 31)


def family_with_games(count: int, *, years: int = 30, seed: int = 0) -> Family:
    """Eight players and `count` games. The first player has a user and sits in every game."""
    family = Family.objects.create(name=f"Benchmark {count}")
    user = User.objects.create_user(f"benchmark-{family.pk}")
    players = [add_player(family, name, role=Role.ADULT, user=None if n else user) for n, name in enumerate(NAMES)]
    add_finished_games(family, random_games(players, count, years=years, seed=seed))
    return family


def random_games(players: list[Player], count: int, *, years: int = 30, seed: int = 0) -> Iterator[FinishedGame]:
    """Games of three to five players, spread evenly up to `LAST_DAY`. Three in four are kort og lang."""
    random = Random(seed)
    for index in range(count):
        seats = [players[0], *random.sample(players[1:], min(random.randint(2, 4), len(players) - 1))]
        random.shuffle(seats)
        medal_game, live = index % 4 == 3, index % 3 == 0
        yield FinishedGame(
            kind=Kind.ATHLETE if medal_game else Kind.KORT_OG_LANG,
            seats=seats,
            played_on=LAST_DAY - timedelta(days=(count - 1 - index) * years * 365 // count),
            rounds=_medals(random, len(seats)) if medal_game else _deals(random, len(seats)),
            source=Source.LIVE if live else Source.PAD,
            counts=[{"knocks": random.randint(0, 20)} for _ in seats] if live and not medal_game else (),
        )


def _deals(random: Random, size: int) -> list[list[int]]:
    rounds = [[random.randint(2, contract.cards * 10) for _ in range(size)] for contract in CONTRACTS.values()]
    for scores in rounds:
        scores[random.randrange(size)] = 0
    return rounds


def _medals(random: Random, size: int) -> list[list[int]]:
    winners: list[int] = []
    while not winners or winners.count(winners[-1]) < 5:
        winners.append(random.randrange(size))
    return [[int(seat == winner) for seat in range(size)] for winner in winners]
