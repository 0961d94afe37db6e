"""Three people, each on their own device, play whole games through the page against the real server."""

import random
from collections import Counter

from playwright.sync_api import expect

from games import bots
from games.kort_og_lang.table.play import KNOCKING
from games.ledger.queries import sheet_of
from games.rules.kort_og_lang.cards import RANKS
from games.rules.kort_og_lang.moves import Allow, Knock, LayDown, Refuse, Swap
from games.rules.moves import Deal
from games.rules.records import Record, read_record
from games.rules.registry import GAMES
from games.tables.models import Table
from games.tables.storage import audit
from tests.support import shuffles
from tests.support.playing import await_version, click, make, press_enter, sit_down
from tests.support.tables import ATHLETE, KORT_OG_LANG, snapshot

ROUNDS_TO_CHOOSE_FROM = 8


def eventful_game(kind, seed):
    """A game between computer players who also knock now and then, and swap every joker that they can.

    A move is dear in three browsers, so each round is the liveliest of several.
    """
    rules, chance = GAMES[kind], random.Random(seed)
    state, moves = rules.begin(3, {}), []
    while state.phase != "over":
        rounds = [_a_round(rules, state, chance) for _ in range(ROUNDS_TO_CHOOSE_FROM)]
        state, made = min(rounds, key=lambda played: _dullness(played[1], moves))
        moves += made
    return Record(rules, ("Ola", "Kari", "Åse"), {}, tuple(moves))


def _a_round(rules, state, chance):
    moves = []
    while not moves or state.phase not in ("deal", "over"):
        for move in _next_moves(rules, state, chance) if moves else [Deal()]:
            state, recorded = rules.play(state, move, lambda cards: _lucky_shuffle(cards, chance))
            moves.append(recorded)
    return state, moves


def _lucky_shuffle(cards, chance):
    """In kort og lang, the jokers and seven neighbouring ranks lie on top, so that melds come soon."""
    low = chance.randrange(8)
    buried = set(RANKS) - set([*RANKS, "A"][low : low + 7])
    return tuple(sorted(chance.sample(cards, len(cards)), key=lambda card: card[:-1] in buried))


def _dullness(moves, earlier):
    """A round's length, less a bonus for each kind of move that a seat makes for the first time."""
    new, old = ({(move.name, getattr(move, "seat", None)) for move in each} for each in (moves, earlier))
    return len(moves) - 20 * len(new - old)


def _next_moves(rules, state, chance):
    view = rules.view(state, state.turn)
    if (knockers := KNOCKING.seats(state)) and chance.random() < 0.2:
        answer = chance.choice([Allow(state.turn, knockers[0]), Allow(state.turn, knockers[0]), Refuse(state.turn)])
        return [Knock(knockers[0]), answer]
    if swaps := [move for move in rules.offers(view) if isinstance(move, Swap)]:
        return swaps[:1]
    plan = bots.choose(rules.id, view, "normal", 0)
    if isinstance(plan[0], LayDown):  # the page has its slots for sets first
        return [LayDown(state.turn, tuple(sorted(plan[0].melds, key=lambda meld: meld.kind == "run")))]
    return plan if rules.id == ATHLETE else plan[:1]


def open_table(open_page, berg, record, game_name):
    """Kari opens a table and seats the others. Returns the table, and each seat's page."""
    shuffles.stack_from(record)
    host = open_page(berg.adult, "/tables/new/")
    host.get_by_role("region", name=game_name).get_by_role("button", name="Open a table").click()
    for count, name in enumerate(("Åse", "Ola"), 2):
        host.get_by_role("button", name=name, exact=True).click()
        expect(host.locator(".lobby__seat")).to_have_count(count)
    if record.rules.id == KORT_OG_LANG:
        host.get_by_text("House rules and settings").click()
        host.get_by_role("group", name="Time to knock").get_by_label("None").check()
    table = Table.objects.get()
    pages = {berg.adult: host} | {who: sit_down(open_page, who, table) for who in (berg.grandma, berg.child)}
    host.get_by_role("button", name="Start the game").click()
    for page in pages.values():
        expect(page.locator("#hand .card").first).to_be_visible()
    return table, [pages[seat.player] for seat in table.seats.all()]


def play_through(table, pages, record):
    """The last seat uses only the keyboard."""
    version = snapshot(table).version
    for move in record.moves[1:]:
        for seat in range(3) if isinstance(move, Deal) else [move.seat]:
            page, tap = pages[seat], press_enter if seat == 2 else click
            await_version(page, version)
            if isinstance(move, Deal):
                tap(page.get_by_role("button", name="Ready for the next round"))
            else:
                make(page, move, tap)
            version += 1


def assert_stored_as_replayed(table, pages, record):
    final = record.replay()
    for page in pages:
        expect(page.locator("#prompt")).to_have_text("The game is over.")
    game = Table.objects.get(pk=table.pk).game
    stored = read_record(game.record.data)
    assert sheet_of(game).scores == [list(row) for row in final.scores]
    assert (stored.replay().scores, len(stored.moves)) == (final.scores, len(record.moves))
    assert list(audit.mismatches()) == []
    pages[1].get_by_role("button", name="Score sheet").click()
    expect(pages[1].locator("#sheet tfoot td")).to_have_text([str(total) for total in final.totals])
    pages[0].get_by_role("link", name="Score book").click()
    expect(pages[0].locator("main")).to_contain_text(str(max(final.totals)))


def test_a_whole_medal_game(open_page, berg):
    record = eventful_game(ATHLETE, seed=6)
    assert any(not all(state.piles) for state in record.states() if state.phase == "play"), "nobody makes a hole"
    table, pages = open_table(open_page, berg, record, "Athlete of the Year")
    assert table.seats.first().player == berg.child
    play_through(table, pages, record)
    expect(pages[2].get_by_role("heading", name="wins!")).to_be_visible()
    assert_stored_as_replayed(table, pages, record)


def test_all_twelve_rounds_of_kort_og_lang(open_page, berg):
    record = eventful_game(KORT_OG_LANG, seed=0)
    made = Counter(move.name for move in record.moves)
    assert made["deal"] == 12
    for name in ("knock", "allow", "refuse", "meld", "layoff", "swap", "take"):
        assert {move.seat for move in record.moves if move.name == name} == {0, 1, 2}, name
    table, pages = open_table(open_page, berg, record, "Kort og lang")
    play_through(table, pages, record)
    assert_stored_as_replayed(table, pages, record)
    knocks = [each.counts["knocks"] for each in Table.objects.get().game.participants.all()]
    assert sum(knocks) == made["knock"]
