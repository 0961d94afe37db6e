from collections.abc import Iterator, Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import queries
from accounts.services import shared_devices
from games import catalog
from games.ledger.house_rules import house_rules_form
from games.tables.devices import Here, Place, shared_key
from games.tables.models import DAY, Pace, Seat, Table
from games.tables.sessions.rights import ScreenRights
from games.tables.templatetags.tables import duration

TIMER_DAYS = (1, 2, 3, 7)


class SettingsForm(forms.Form):
    """How a table is run, as opposed to the rules of its game."""

    hints = forms.BooleanField(
        label=_("Hints for everyone"), help_text=_("The bulb beside a name gives hints to one player."), required=False
    )
    pace = forms.TypedChoiceField(
        label=_("The computer's pace"), coerce=int, choices=Pace.choices, widget=forms.RadioSelect
    )
    turn_timer = forms.TypedChoiceField(
        label=_("Turn timer"),
        help_text=_("The computer stands in for a player who does nothing for this long. They can take the seat back."),
        coerce=int,
        choices=[(0, _("None")), (30, "30 s"), (60, "1 min"), (180, "3 min"), (600, "10 min")],
        widget=forms.RadioSelect,
    )

    def __init__(self, table: Table, data: QueryDict | None) -> None:
        super().__init__(data)
        if table.is_unhurried:
            self.fields["turn_timer"] = _timer_in_days()
        elif catalog.table(table.kind).screen.deals_again:
            self.fields["turn_timer"].help_text += " " + gettext("It also deals the next round after this long.")
        if not table.play.computer_players:
            del self.fields["pace"], self.fields["turn_timer"]
        if not table.has_hints:
            del self.fields["hints"]
        own = table.play.settings_fields()
        if table.is_unhurried:
            own.pop("knock_window", None)
        self.fields |= own
        self.order_fields(["hints", *own])
        self.initial = {name: getattr(table, name) for name in self.fields}


def _timer_in_days() -> forms.Field:
    days = [(count * DAY, duration(count * DAY)) for count in TIMER_DAYS]
    return forms.TypedChoiceField(
        label=_("Turn timer"),
        help_text=_("A player who does nothing is reminded. Then the computer stands in until they come back."),
        coerce=int,
        choices=[(0, _("None")), *days],
        widget=forms.RadioSelect,
    )


def set_up_forms(table: Table, data: QueryDict | None = None) -> tuple[forms.Form, forms.Form]:
    """A lobby's house rules and settings. Each field carries what it showed, so that `edits` can tell."""
    settings = SettingsForm(table, data)
    rules = house_rules_form(table.kind, table.options, data)
    says_what_it_showed = data is None or any(name.startswith(settings.add_initial_prefix("")) for name in data)
    for field in (*rules.fields.values(), *settings.fields.values()):
        field.show_hidden_initial = says_what_it_showed
    return rules, settings


def edits(form: forms.Form) -> dict[str, Any]:
    """Only what this person changed: the other fields may be older than what someone else has saved."""
    return {name: form.cleaned_data[name] for name in form.changed_data}


def whereabouts(seat: Seat, here: Here) -> str:
    """Where a person's seat is played, as seen from this device."""
    if here.shows(seat.place):
        return gettext("On this device")
    if seat.place.is_shared:
        return gettext("On the family's shared device")
    if seat.place.holder_id == here.player_id:
        return gettext("On another of your devices")
    if seat.holder:
        return gettext("Shares a device with %(name)s") % {"name": seat.holder.name}
    return gettext("Own device")


class DevicesForm(forms.Form):
    """For each seat, the devices that it can go to. The first choice leaves it where it is."""

    def __init__(self, data: QueryDict | None, *, viewer: ScreenRights, seats: Sequence[Seat]) -> None:
        super().__init__(data)
        self.offered: dict[Seat, dict[str, Place]] = {}
        devices = list(_devices_known_to(viewer))
        for seat in seats:
            choices, places = [("", whereabouts(seat, viewer.here))], self.offered.setdefault(seat, {})
            for value, label, place in (*_nearest(seat, viewer.here), *devices, *_neighbours(seat, viewer)):
                if all(not _same(place, known) for known in (seat.place, *places.values())):
                    choices.append((value, label))
                    places[value] = place
            self.fields[f"seat-{seat.pk}"] = forms.ChoiceField(label=str(seat), choices=choices, required=False)

    def places(self) -> dict[Seat, Place]:
        chosen = {seat: self.cleaned_data[f"seat-{seat.pk}"] for seat in self.offered}
        return {seat: self.offered[seat][value] for seat, value in chosen.items() if value}


Offer = tuple[str, str, Place]


def _same(one: Place, other: Place) -> bool:
    return one.device == other.device if one.is_shared else one == other


def _nearest(seat: Seat, here: Here) -> Iterator[Offer]:
    if seat.can_go_home and seat.player_id != here.player_id:
        yield "own", gettext("Own device"), Place(seat.player_id)
    yield "here", gettext("On this device"), here.place_for(seat.player_id)


def _devices_known_to(viewer: ScreenRights) -> Iterator[Offer]:
    actor = viewer.actor
    for shared in shared_devices.in_use(actor.family) if actor.is_member else ():
        label = " · ".join(filter(None, [gettext("On the family's shared device"), shared.label]))
        yield shared_key(shared.pk), label, Place(actor.player.pk, shared_key(shared.pk))
    for own in queries.devices_of(actor.user).filter(shared_device=None):
        label = " · ".join(filter(None, [gettext("On another of your devices"), own.label]))
        yield own.handle, label, Place(actor.player.pk, own.handle)


def _neighbours(seat: Seat, viewer: ScreenRights) -> Iterator[Offer]:
    """The other players who are on their own devices."""
    for who, place in zip(viewer.seating.occupants, viewer.seating.places, strict=True):
        if who.player_id not in (None, seat.player_id, viewer.here.player_id) and place.holder_id == who.player_id:
            yield f"with-{who.player_id}", gettext("Shares a device with %(name)s") % {"name": who.name}, place
