from games.rules.registry import GAMES
from tests.accounts.helpers import url
from tests.support.households import client_for

CHOSEN = {"rounds": [1, 12], "jokers": 2, "knock_penalty": 0, "joker_points": 25}
TYPED = {"athlete-medals": 2} | {f"kort-og-lang-{name}": value for name, value in CHOSEN.items()}


def test_house_rules_are_saved_shown_again_and_can_be_reset(berg):
    phone, page = client_for(berg.adult), url("people:house_rules")

    def saved():
        berg.family.refresh_from_db()
        return berg.family.house_rules

    phone.post(page, TYPED | {"kort-og-lang-rounds": []})
    assert saved() == {}
    shown = phone.post(page, TYPED, follow=True).context["games"]
    assert saved() == {"athlete": {"medals": 2}, "kort-og-lang": CHOSEN | {"wrap": False}}
    assert shown[1][1]["joker_points"].value() == 25
    assert GAMES["kort-og-lang"].house_rules(4, saved()["kort-og-lang"])["jokers"] == 2
    phone.post(page, {"standard": ""})
    assert saved() == {"athlete": {}, "kort-og-lang": {}}
