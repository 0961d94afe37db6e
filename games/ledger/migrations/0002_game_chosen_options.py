from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("ledger", "0001_initial")]

    operations = [
        migrations.AddField(model_name="game", name="chosen_options", field=models.JSONField(blank=True, null=True)),
    ]
