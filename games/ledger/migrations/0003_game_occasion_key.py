import re
from typing import Any

from django.db import migrations, models


def key_the_occasions(apps: Any, schema_editor: Any) -> None:
    games = apps.get_model("ledger", "Game").objects.using(schema_editor.connection.alias)
    for url in set(games.exclude(occasion_url="").values_list("occasion_url", flat=True)):
        games.filter(occasion_url=url).update(occasion_key=re.sub(r"^/tournaments/(\d+)/$", r"tournament-\1", url))


class Migration(migrations.Migration):
    dependencies = [("ledger", "0002_game_chosen_options")]

    operations = [
        migrations.AlterField("game", "occasion_url", models.CharField(blank=True, max_length=100)),
        migrations.AddField("game", "occasion_key", models.CharField(blank=True, db_index=True, max_length=100)),
        migrations.RunPython(key_the_occasions, migrations.RunPython.noop),
    ]
