"""A season becomes one kind of competition, under the id that it had."""

from typing import Any

from django.core.management.color import no_style
from django.db import migrations, models

from leagues.models.tokens import new_revision

_MOVED = ("revision", "is_archived", "currency", "decimals")


def _rows(apps: Any, editor: Any, model: str) -> Any:
    return apps.get_model("leagues", model).objects.using(editor.connection.alias)


def _continue_ids(rows: Any, editor: Any) -> None:
    for statement in editor.connection.ops.sequence_reset_sql(no_style(), [rows.model]):
        editor.execute(statement)


def move_up(apps: Any, editor: Any) -> None:
    competitions = _rows(apps, editor, "Competition")
    seasons = _rows(apps, editor, "Season").values("id", *_MOVED)
    competitions.bulk_create(competitions.model(**season) for season in seasons)
    _continue_ids(competitions, editor)


def move_down(apps: Any, editor: Any) -> None:
    seasons = _rows(apps, editor, "Season")
    for competition in _rows(apps, editor, "Competition").values("id", *_MOVED):
        seasons.filter(pk=competition.pop("id")).update(**competition)
    _continue_ids(seasons, editor)


class Inherit(migrations.SeparateDatabaseAndState):
    """Django has no operation that changes a model's base, which later migrations need to know."""

    def state_forwards(self, app_label: str, state: Any) -> None:
        state.models["leagues", "season"].bases = ("leagues.competition",)
        state.clear_delayed_apps_cache()
        state.__dict__.pop("apps", None)


def _belongs_to_competition(model: str, **field: Any) -> list[Any]:
    return [
        migrations.RenameField(model, "season", "competition"),
        migrations.AlterField(model, "competition", models.ForeignKey("leagues.competition", **field)),
    ]


class Migration(migrations.Migration):
    dependencies = [("leagues", "0014_remember_for_leagues")]

    operations = [
        migrations.CreateModel(
            "Competition",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "revision",
                    models.CharField(
                        default=new_revision,
                        editable=False,
                        help_text="Changes when any figure may.",
                        max_length=16,
                    ),
                ),
                ("is_archived", models.BooleanField(default=False)),
                (
                    "currency",
                    models.CharField(blank=True, help_text="Empty unless it keeps books.", max_length=3),
                ),
                (
                    "decimals",
                    models.PositiveSmallIntegerField(
                        blank=True, help_text="Of the currency’s amounts.", null=True
                    ),
                ),
            ],
        ),
        migrations.RunPython(move_up, move_down),
        *(migrations.RemoveField("season", name) for name in _MOVED),
        migrations.RemoveConstraint("ledgerline", "one_line_per_number"),
        migrations.RemoveConstraint("ledgerline", "one_reversal_per_line"),
        migrations.RemoveConstraint("payoutbasis", "one_basis_per_line"),
        *_belongs_to_competition(
            "change", on_delete=models.SET_NULL, null=True, blank=True, related_name="changes"
        ),
        *_belongs_to_competition(
            "ledgerline", on_delete=models.PROTECT, db_index=False, related_name="ledger"
        ),
        *_belongs_to_competition(
            "payoutbasis", on_delete=models.CASCADE, db_index=False, related_name="payout_bases"
        ),
        migrations.AddConstraint(
            "ledgerline",
            models.UniqueConstraint(fields=("competition", "number"), name="one_line_per_number"),
        ),
        migrations.AddConstraint(
            "ledgerline",
            models.UniqueConstraint(fields=("competition", "reverses"), name="one_reversal_per_line"),
        ),
        migrations.AddConstraint(
            "payoutbasis", models.UniqueConstraint(fields=("competition", "lines"), name="one_basis_per_line")
        ),
        migrations.AlterField(
            "season", "id", models.BigAutoField(db_column="id", primary_key=True, serialize=False)
        ),
        migrations.RenameField("season", "id", "competition"),
        migrations.AlterField(
            "season",
            "competition",
            models.OneToOneField(
                "leagues.competition",
                models.CASCADE,
                db_column="id",
                parent_link=True,
                primary_key=True,
                serialize=False,
            ),
        ),
        Inherit(),
        migrations.AddField(
            "sheet",
            "setup_revision",
            models.CharField(
                default=new_revision,
                editable=False,
                help_text="Its own balls leave this one alone.",
                max_length=16,
            ),
        ),
        migrations.AlterField(
            "side",
            "roster",
            models.JSONField(
                blank=True, help_text="Its team’s roster on the night, if that has changed since.", null=True
            ),
        ),
        migrations.AddField(
            "change",
            "write_id",
            models.CharField(
                db_index=True,
                default=new_revision,
                help_text="Shared by the lines of one write.",
                max_length=16,
            ),
        ),
        migrations.AddField("change", "notes", models.JSONField(blank=True, default=list)),
    ]
