import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ledger", "0005_ranked_anew"),
    ]

    operations = [
        # Left to itself, SQLite would copy the whole table for each.
        migrations.SeparateDatabaseAndState(
            database_operations=[
                migrations.RunSQL(
                    "DROP INDEX ledger_score_amendment_id_fad7f99f",
                    "CREATE INDEX ledger_score_amendment_id_fad7f99f ON ledger_score (amendment_id)",
                ),
                migrations.RunSQL(
                    "DROP INDEX ledger_score_author_id_97effa06",
                    "CREATE INDEX ledger_score_author_id_97effa06 ON ledger_score (author_id)",
                ),
            ],
            state_operations=[
                migrations.AlterField(
                    model_name="score",
                    name="amendment",
                    field=models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="scores",
                        to="ledger.amendment",
                    ),
                ),
                migrations.AlterField(
                    model_name="score",
                    name="author",
                    field=models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="ledger.mention",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="score",
            index=models.Index(
                condition=models.Q(("amendment__isnull", False)), fields=["amendment"], name="score_amendments"
            ),
        ),
        migrations.AddIndex(
            model_name="score",
            index=models.Index(condition=models.Q(("author__isnull", False)), fields=["author"], name="score_authors"),
        ),
    ]
