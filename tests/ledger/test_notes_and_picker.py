from http import HTTPStatus

from django.urls import reverse

from accounts.models import Role
from accounts.services.players import add_player, remove
from games.ledger.models import Game
from tests.support.forms import soup_of, submit, text_of
from tests.support.households import client_for
from tests.support.ledger import finished, results


def test_a_note_is_written_changed_and_not_lost_to_another_phone(berg):
    game, kari, ola = finished(berg, [[0, 5, 9]]), client_for(berg.adult), client_for(berg.child)
    url = reverse("ledger:note", args=[game.pk])
    opened_earlier = kari.get(url)
    assert "<b>At the cabin" in text_of(submit(ola, url, "Save", note="<b>At the\r\ncabin", follow=True))
    assert ola.get(url).status_code == HTTPStatus.FORBIDDEN
    asked = submit(kari, opened_earlier, "Save", note="Easter")
    assert "changed the note to “<b>At the cabin”" in text_of(asked)
    submit(kari, asked, "Save")
    assert Game.objects.get().notes == "Easter"
    assert "at most 2000" in text_of(submit(kari, url, "Save", note="x" * 2001))
    submit(kari, url, "Save", note="")
    assert Game.objects.get().notes == ""


def test_the_picker_has_regulars_first_and_last_times_players_in_their_seats(berg):
    guest, gone = add_player(berg.family, "Anders", role=Role.GUEST), add_player(berg.family, "Bo")
    kari, url = client_for(berg.adult), reverse("ledger:new_pad")
    page = soup_of(kari.get(url))
    assert page.select(".seating label")[-1].get_text(strip=True) == "Anders"
    assert not page.select(".last-time")
    finished(berg, [[0, 5, 9, 9]], seats=[berg.child, gone, guest, berg.adult], source="pad")
    finished(berg, [[0, 1]], kind="athlete", seats=[berg.grandma, berg.adult], source="pad")
    remove(gone, berg.adult)
    link = soup_of(kari.get(url)).select_one(".last-time a")
    assert link.get_text() == "Same as last time: Ola, Anders, Kari"
    submit(kari, url + link["href"], "Open the score pad")
    assert {name for name, *_ in results(Game.objects.latest("pk"))} == {"Ola", "Anders", "Kari"}
