"""Every way into a game offers the rule sets, and every page of it follows the one chosen."""

import pytest
from django.urls import reverse

from accounts.services.players import set_organiser
from config.runtime.refusal import Refused
from games import catalog
from games.kort_og_lang.table.hints import HINTS
from games.ledger.models import Game
from games.ledger.questions import Question
from games.ledger.rule_sets.models import RuleSet
from games.ledger.sheets.exporting import export
from games.ledger.sheets.services import import_games
from games.ledger.sheets.writing import FORMATS
from games.rules.kort_og_lang.melds import Meld
from games.rules.kort_og_lang.moves import Draw, LayDown, Swap
from games.rules.kort_og_lang.ready_sets import READY_SETS
from games.tables.models import Stage, Table
from games.tables.services import lobby
from games.tables.services.moves import make_move
from games.tournaments.models import Tournament
from games.tournaments.services.lifecycle import create_tournament
from tests.sheets.files import read
from tests.support.forms import form_on, soup_of, submit, text_of
from tests.support.households import client_for
from tests.support.ledger import everyone, finished, pad, score_round
from tests.support.replays import recorded_game
from tests.support.tables import ATHLETE, KORT_OG_LANG, athlete_table, rummy_start, rummy_table, state
from tests.tournaments.events import Event

TRESS, SHANGHAI, TRISS = (READY_SETS[key] for key in ("tress", "shanghai", "triss-och-stege"))
RULES = reverse("home:game_rules", args=[KORT_OG_LANG])


@pytest.fixture
def kari(berg):
    set_organiser(berg.adult, True)
    return client_for(berg.adult)


def texts(page, selector):
    return [" ".join(each.get_text().split()) for each in soup_of(page).select(selector)]


def test_a_lobby_takes_a_set_whole_and_says_why_it_cannot_start(kari, berg):
    table = lobby.open_lobby(berg.adult, KORT_OG_LANG, {"joker_points": 1, "rounds": [12]})
    lobby.sit(table, "easy")
    submit(kari, table.get_absolute_url(), "Shanghai")
    assert Table.objects.get().options == SHANGHAI
    refused = submit(kari, table.get_absolute_url(), "Start the game", follow=True)
    assert "Round 8 takes 13 cards but deals 11" in texts(refused, ".messages")[0]

    for _ in range(6):
        lobby.sit(table, "easy")
    submit(kari, table.get_absolute_url(), "Contract Rummy")
    assert "2 decks are too few" not in text_of(kari.get(table.get_absolute_url()))  # just ten cards are left
    page = submit(kari, table.get_absolute_url(), "Save", jokers=0, follow=True)
    assert "2 decks are too few to deal 12 cards to 8 players in round 5." in text_of(page)
    page = submit(kari, submit(kari, page, "Play with 3 decks", follow=True), "Four rounds", follow=True)
    assert "Rules: Contract Rummy · Decks: 3 · Jokers for each deck: 0 · Rounds: 1, 3, 4, 7" in text_of(page)
    submit(kari, page, "Start the game")
    assert Table.objects.get().stage == Stage.PLAYING


@pytest.mark.parametrize("count", range(1, 21))
def test_the_short_games_of_any_set_can_be_played(count):
    scoring, options = catalog.scoring(KORT_OG_LANG), {"contracts": [{"sets": [3]}] * count}
    lengths = [len(scoring.house_rules(2, options | each.options)["rounds"]) for each in scoring.lengths(options)]
    assert lengths == [*(short for short in (2, 4) if short < count), count]


def test_the_computer_plays_the_chosen_set_but_not_another_familys(kari, berg, lund):
    ours, theirs = (
        RuleSet.objects.create(family=home.family, kind=KORT_OG_LANG, name="Easter", options=TRISS)
        for home in (berg, lund)
    )
    quick = reverse("tables:quick", args=[KORT_OG_LANG])
    assert soup_of(kari.get(reverse("tables:new"))).select_one(f"option[value='{ours.pk}']").text == "Easter"
    assert "That rule set is gone" in text_of(kari.post(quick, {"rule_set": theirs.pk}, follow=True))
    assert kari.get(RULES, {"set": theirs.pk}).status_code == 404
    page = kari.post(quick, {"rule_set": ours.pk}, follow=True)
    assert state(Table.objects.get()).options.wild_twos
    assert "Rules: Easter · Rounds: 1, 3, 5, 8" in text_of(page)


@pytest.mark.parametrize(("asked", "jokers"), [({"rules-rule_set": "tress"}, 4), ({}, 2)])
def test_a_pad_changes_a_set_only_by_fields_that_showed_that_set(kari, berg, asked, jokers):
    typed = {"players": [each.pk for each in everyone(berg)], "rules-rule_set": "tress", "rules-jokers": 4}
    submit(kari, kari.get(reverse("ledger:new_pad"), asked), "Open the score pad", **typed)
    options = Game.objects.get().options
    assert (options["contracts"], options["jokers"], options["wrap"]) == (TRESS["contracts"], jokers, False)


def test_the_pad_has_the_sets_rounds_deals_card_keys_and_doubts(kari, berg):
    game = pad(berg, **TRISS, rounds=[2, 8])
    page = kari.get(game.get_absolute_url())
    assert texts(page, ".deal") == [
        "Round 2, then 1 more 1 set + 1 run of 4 Kari deals 11 cards each",
        "Round 8, the last · all at once 3 runs of 4 Åse deals 11 cards each",
    ]
    keys = [int(key["data-points"]) for key in soup_of(page).select("[data-points]")]
    assert keys == [25, 50, *[5] * 8, 10, 10, 10, 50]
    score_round(game, 1, 0, 5, 550)
    for number, score, doubt in (1, 4, "as little as 4"), (1, 551, "more than the cards"), (2, 54, "as little as 54"):
        with pytest.raises(Question, match=doubt):
            score_round(pad(berg, **TRISS, rounds=[2, 8]), number, score)


def test_a_pad_without_jokers_has_no_key_for_one(kari, berg):
    page = kari.get(pad(berg, jokers=0).get_absolute_url())
    assert [int(key["data-points"]) for key in soup_of(page).select("[data-points]")] == [15, *range(2, 11), 10, 10, 10]


def test_a_round_has_one_number_in_the_header_the_summary_and_the_sheets(kari, berg):
    table = rummy_table([berg.adult, berg.child], "9S 9H 9D 8S 8H|AS", options={"rounds": [3, 7]}, round=3, stock="8D")
    melds = Meld("set", ("9S", "9H", "9D")), Meld("set", ("8S", "8H", "8D"))
    make_move(table.pk, 0, [Draw(0)])
    assert texts(kari.get(table.get_absolute_url()), "#title") == ["2 sets Round 3, then 1 more"]
    make_move(table.pk, 0, [LayDown(0, melds)])
    page, book = kari.get(table.get_absolute_url()), kari.get(table.game.get_absolute_url())
    assert texts(page, "#summary h2") == ["After round 3"]
    assert texts(page, ".sheet tbody th") == texts(book, ".sheet tbody th") == ["3: 2 sets"]


def test_a_tournament_is_played_by_a_set_that_its_tables_can_play(kari, berg):
    form = kari.get(reverse("admin:tournaments_tournament_add"), {"rule_set": "shanghai"})
    cup = {"name": "Cup", "rounds": [number + 1 for number in range(len(SHANGHAI["contracts"]))]}
    assert "at a table of two nobody can knock" in text_of(submit(kari, form, "Save", **cup, table_size=2))
    submit(kari, form, "Save", **cup, table_size=3)
    change = reverse("admin:tournaments_tournament_change", args=[Tournament.objects.get().pk])
    submit(kari, change, "Save", time_limit=30)
    options = Tournament.objects.get().options
    assert options["contracts"] == SHANGHAI["contracts"]

    short_of_one = Event(berg.family, 5, table_size=3, options=options)
    assert "at a table of two" in text_of(kari.get(short_of_one.url("desk")))
    with pytest.raises(Refused, match="at a table of two"):
        short_of_one.open_round()
    assert not Game.objects.exists()
    event = Event(berg.family, 3, name="Yule", table_size=3, options=options)
    sheets = text_of(kari.get(event.url("sheets", event.open_round())))
    assert "8 : 1 set + 1 run of 10 Deal 11 cards" in sheets
    assert "Joker: 20. A: 15. 10 J Q K: 10. 2 3 4 5 6 7 8 9: 5." in sheets


def test_a_paper_sheet_says_which_round_is_all_at_once(kari, berg):
    event = Event(berg.family, 3, table_size=3, options=TRISS | {"rounds": [7, 8]})
    sheets = kari.get(event.url("sheets", event.open_round()))
    assert [text for text in texts(sheets, "tbody th small") if "Deal" in text] == [
        "Deal 11 cards",
        "Deal 11 cards · all at once",
    ]


def test_other_rules_have_another_record_book(kari, berg):
    seven = [[0, 5, 5]] * 7
    dearer, longer = TRESS | {"points": {"A": 1}}, TRESS | {"contracts": [*TRESS["contracts"][:6], {"sets": [3]}]}
    games = [finished(berg, seven, options=options) for options in (TRESS, TRESS, dearer, longer)]
    assert len({game.ruleset for game in games}) == 3
    page = kari.get(reverse("ledger:records"), {"kind": KORT_OG_LANG})
    assert sorted(texts(page, "nav.small .chip")) == ["Own rules", "Own rules (2)", "Tress (Norwegian)"]
    career = kari.get(reverse("ledger:player", args=[berg.adult.pk]))
    assert "Round 7: 3 runs of 4" in text_of(career)
    six = finished(berg, [[0] * 6], seats=[berg.adult, *["easy"] * 5], options=SHANGHAI)
    assert six.ruleset == finished(berg, [[0, 5, 5]], options=SHANGHAI).ruleset


@pytest.mark.parametrize("format", FORMATS)
def test_an_export_brings_the_rules_to_another_family(berg, lund, format):
    options = TRISS | {"contracts": TRISS["contracts"] * 2}
    game = finished(berg, [[0, 5, 50]] * 16, options=options)
    import_games(lund.family, "", read(export(berg.family, format), {}))
    copy = lund.family.games.get()
    assert (copy.options, copy.ruleset, copy.short) == (game.options, game.ruleset, False)
    assert [played.contract for played in copy.rounds.order_by("number")] == [*range(1, 17)]


def test_hints_and_the_replay_know_wild_twos_swaps_in_sets_and_extra_melds(kari, berg):
    options = {"wild_twos": True, "swap": "any", "extra_melds": True, "rounds": [1]}
    start = rummy_start("9D 4H 5H 7H|KS", melds=[(0, "set", "9S 2C 9H")], stock="8H")
    moves = [Draw(0), Swap(0, "9D", 0), LayDown(0, (Meld("run", ("4H", "5H", "2C", "7H", "8H")),))]
    table = rummy_table([berg.adult, berg.child], "9D 4H 5H 7H|KS", options=options, melds=[(0, "set", "9S 2C 9H")])
    directions = HINTS.directions(table.rules.view(state(table), 0), moves[1:])
    assert [str(each.phrase) for each in directions] == [
        "Swap the 9 of diamonds for a joker in this set:",
        "Lay down these:",
    ]
    record = {"format": "kortkveld/1", "game": KORT_OG_LANG, "players": ["A", "B"], "options": options, "start": start}
    game = recorded_game(berg.family, [berg.adult, berg.child], record | {"moves": [move.to_json() for move in moves]})
    frame = kari.get(reverse("replays:frame", args=[game.pk]), {"at": 3})
    assert "lays down a new meld and goes out!" in text_of(frame)
    assert "2 of clubs as 6 of hearts" in frame.text


@pytest.mark.parametrize(
    ("options", "said", "unsaid"),
    [
        ({}, ["or four if you are six", "5 or more cards", "Round 12: all at once", "Refused:"], ["wild:", "buying."]),
        (TRISS, ["Twos are wild", "Lay more melds", "2 times in a round", "Round 8: all at once"], ["Refused:"]),
        (
            SHANGHAI,
            ["3–8 players", "more real cards", "laid down, you cannot knock", "must grow"],
            ["all at once Here"],
        ),
        ({"knock_limit": 0, "jokers": 0}, ["There is no knocking", "Take the jokers out"], ["Swap:", "penalty card"]),
    ],
)
def test_the_rules_page_says_what_the_family_plays(kari, berg, options, said, unsaid):
    berg.family.house_rules = {KORT_OG_LANG: options}
    berg.family.save()
    text = text_of(kari.get(RULES))
    assert [words for words in said if words not in text] == []
    assert [words for words in unsaid if words in text] == []


def test_the_rules_of_a_table_game_or_tournament_are_for_those_who_may_see_it(kari, berg, lund):
    table = rummy_table(everyone(berg), "9S|8S|7S", options=TRISS)
    cup = create_tournament(berg.family, "Cup", options=TRISS)
    for asked in {"table": table.pk}, {"game": table.game_id}, {"tournament": cup.pk}:
        assert "Twos are wild" in text_of(kari.get(RULES, asked))
        assert client_for(lund.adult).get(RULES, asked).status_code == 404
    assert kari.get(RULES, {"table": "9" * 30}).status_code == 404


def test_the_medal_game_can_forbid_ending_while_a_card_fits(kari, berg):
    form_on(kari.get(reverse("people:house_rules")), "Save").send(kari, **{"athlete-must_play": "on"})
    berg.family.refresh_from_db()
    assert "You cannot end your turn while" in text_of(kari.get(reverse("home:game_rules", args=[ATHLETE])))
    for hand, is_barred in ("Y5 R1", True), ("R1", False):
        table = athlete_table([berg.adult, berg.child], f"{hand}|B9", options=berg.family.house_rules[ATHLETE])
        page = kari.get(table.get_absolute_url())
        assert "play while you can" in texts(page, "#title")[0]
        assert soup_of(page).select_one("[data-move=end]").has_attr("aria-disabled") == is_barred
