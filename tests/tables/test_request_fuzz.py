"""Whatever a screen sends, it is answered, and a request that is refused changes nothing."""

import json
from collections import Counter

import pytest
from django.urls import reverse
from hypothesis import given, settings
from hypothesis import strategies as st

from games.tables.sessions.requests import HANDLERS
from tests.support.screens import device_of, parts_of, status_of
from tests.support.tables import rummy_table, snapshot

ODD = st.sampled_from([None, True, -1, 99, 10**30, 1.5, float("nan"), "", "x", "\0", "\ud800", "JK", [], [[]], {}])
MOVE = {"move": "draw", "seat": 0, "card": "9S", "meld": 0, "to": 1}
FIELDS = {"id": 1, "seat": 0, "stage": 1, "pace": 1, "allowed": True, "keep": True, "reaction": "x"}
ODD_MOVES = st.builds(
    lambda name, changes: [MOVE | {"move": name} | changes],
    st.sampled_from(["draw", "take", "meld", "layoff", "swap", "discard", "knock", "allow", "refuse", "deal"]),
    st.dictionaries(st.sampled_from([*MOVE, "melds", "shuffle"]), ODD, max_size=1),
)
REQUESTS = st.builds(
    lambda do, moves, changes: FIELDS | {"do": do, "moves": moves} | changes,
    st.just("move") | st.sampled_from(["look", "hint", *HANDLERS]),
    ODD_MOVES,
    st.dictionaries(st.sampled_from([*FIELDS, "do", "moves", "seen"]), ODD, max_size=3),
)


@pytest.mark.django_db(transaction=True)
def test_any_request_is_answered_and_a_refused_one_changes_nothing(three):
    client, outcomes, unused = device_of(three[0]), Counter(), []

    @settings(max_examples=50)
    @given(REQUESTS)
    def is_answered(request):
        table = unused.pop() if unused else rummy_table(three, "9S|2S|3S")
        before = snapshot(table)
        body = json.dumps({"seen": before.version} | request)
        response = client.post(reverse("tables:ask", args=[table.pk]), body, "application/json")
        after, refused = snapshot(table), bool(parts_of(response.text).get("notice"))
        assert response.status_code == 200
        assert status_of(response.text)["version"] == after.version
        assert not refused or after == before
        outcomes[refused] += 1
        if after == before:
            unused.append(table)

    is_answered()
    assert set(outcomes) == {True, False}
