from django.db import migrations, models

import games.catalog


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0002_devices_and_chosen_options"),
    ]

    operations = [
        migrations.AlterField(
            model_name="table",
            name="kind",
            field=models.CharField(choices=games.catalog.table_choices, max_length=16),
        ),
    ]
