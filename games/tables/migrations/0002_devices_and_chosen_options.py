from typing import Any

from django.db import migrations, models


def recover_choices(apps: Any, schema_editor: Any) -> None:
    """Only the decks depend on the number of players. Where they were the usual number, nobody had chosen them."""
    tables = apps.get_model("tables", "Table").objects.using(schema_editor.connection.alias)
    started = tables.exclude(stage="lobby").annotate(players=models.Count("seats"))
    for pk, options, players, rematch in list(started.values_list("pk", "options", "players", "rematch")):
        usual = ("decks", 4 if players >= 6 else 3)
        tables.filter(pk=pk).update(chosen_options=dict(rule for rule in options.items() if rule != usual))
        if usual in options.items():
            for lobby in tables.filter(pk=rematch, stage="lobby"):
                tables.filter(pk=lobby.pk).update(options=dict(rule for rule in lobby.options.items() if rule != usual))


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="device",
            field=models.CharField(blank=True, max_length=32),
        ),
        migrations.AddField(
            model_name="table",
            name="chosen_options",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="table",
            name="ordered_by_hand",
            field=models.BooleanField(default=False),
        ),
        migrations.RunPython(recover_choices, migrations.RunPython.noop),
    ]
