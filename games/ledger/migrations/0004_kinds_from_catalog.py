from django.db import migrations, models

import games.catalog


class Migration(migrations.Migration):
    dependencies = [
        ("ledger", "0003_game_occasion_key"),
    ]

    operations = [
        migrations.AlterField(
            model_name="game",
            name="kind",
            field=models.CharField(choices=games.catalog.choices, max_length=16, verbose_name="game"),
        ),
    ]
