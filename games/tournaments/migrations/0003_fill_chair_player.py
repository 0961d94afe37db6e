from typing import Any

from django.db import migrations


def fill_chairs(apps: Any, schema_editor: Any) -> None:
    """A game was opened in the order of its chairs, which tells who sat in each before any substitution."""
    matches, all_chairs = (apps.get_model("tournaments", name).objects for name in ("Match", "Chair"))
    for match in matches.exclude(game=None).select_related("game"):
        chairs = list(match.chairs.filter(no_show=False).select_related("entrant").order_by("position"))
        seats = dict(match.game.participants.exclude(player=None).values_list("seat", "player"))
        entered = {chair.entrant.player_id for chair in chairs}
        substituted = entered != set(seats.values()) or any(chair.entrant.replaced_id for chair in chairs)
        # Names swapped in the score book took their results along, and no longer follow the chairs.
        by_seat = substituted and not match.game.amendments.exclude(swapped_with=None).exists()
        for seat, chair in enumerate(chairs):
            chair.player_id = seats.get(seat) if by_seat else chair.entrant.player_id
        all_chairs.bulk_update(chairs, ["player"])


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0002_chair_player")]
    operations = [migrations.RunPython(fill_chairs, migrations.RunPython.noop)]
