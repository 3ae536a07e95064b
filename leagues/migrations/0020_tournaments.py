import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import leagues.models.tokens


class Migration(migrations.Migration):
    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
        ("leagues", "0019_side_action"),
    ]

    operations = [
        migrations.CreateModel(
            name="Tournament",
            fields=[
                (
                    "competition",
                    models.OneToOneField(
                        db_column="id",
                        on_delete=django.db.models.deletion.CASCADE,
                        parent_link=True,
                        primary_key=True,
                        serialize=False,
                        to="leagues.competition",
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("slug", models.SlugField(max_length=80, unique=True)),
                ("date", models.DateField(help_text="Its first day.")),
                ("time_zone", models.CharField(default="UTC", max_length=64)),
                ("centre", models.CharField(blank=True, max_length=100)),
                (
                    "paper",
                    models.CharField(
                        choices=[("letter", "Letter"), ("a4", "A4")], default="letter", max_length=10
                    ),
                ),
                ("is_public", models.BooleanField(default=False)),
                (
                    "rules",
                    models.JSONField(blank=True, default=dict, help_text="A league’s settings for handicap."),
                ),
                (
                    "all_events",
                    models.JSONField(blank=True, default=dict, help_text="Empty unless it has all-events."),
                ),
                (
                    "directors",
                    models.ManyToManyField(
                        blank=True, related_name="tournaments", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "ordering": ["-date", "name"],
            },
            bases=("leagues.competition",),
        ),
        migrations.CreateModel(
            name="Entrant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "code",
                    models.CharField(help_text="The bowler's id in the tournament file.", max_length=100),
                ),
                ("average", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "average_source",
                    models.CharField(
                        blank=True,
                        help_text="Only for directors, as it may name a private league.",
                        max_length=250,
                    ),
                ),
                ("division", models.CharField(blank=True, max_length=40)),
                ("is_in_all_events", models.BooleanField(default=False, help_text="Where not everyone is.")),
                ("is_checked_in", models.BooleanField(default=False)),
                (
                    "contact",
                    models.CharField(
                        blank=True, help_text="Only for directors, and never in the log.", max_length=300
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entrants",
                        to="leagues.player",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entrants",
                        to="leagues.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [
                    models.UniqueConstraint(fields=("tournament", "player"), name="one_entrant_per_player"),
                    models.UniqueConstraint(fields=("tournament", "code"), name="one_entrant_per_code"),
                ],
            },
        ),
        migrations.CreateModel(
            name="EntryLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "secret",
                    models.CharField(
                        default=leagues.models.tokens.new_secret, editable=False, max_length=22, unique=True
                    ),
                ),
                ("is_open", models.BooleanField(default=True)),
                (
                    "tournament",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entry_link",
                        to="leagues.tournament",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="EntryRequest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("team_name", models.CharField(blank=True, max_length=100)),
                ("bowlers", models.JSONField(default=list, help_text="Whoever sent it is first.")),
                (
                    "places",
                    models.JSONField(
                        default=list, help_text="The entries that it asks for, and are not decided."
                    ),
                ),
                ("note", models.CharField(blank=True, max_length=300)),
                ("sent_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entry_requests",
                        to="leagues.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveSmallIntegerField(default=0)),
                ("key", models.SlugField(db_index=False, max_length=40)),
                ("name", models.CharField(max_length=100)),
                ("team_size", models.PositiveSmallIntegerField(default=1)),
                ("game_count", models.PositiveSmallIntegerField(default=3, help_text="In its qualifying.")),
                ("has_handicap", models.BooleanField(default=True)),
                ("is_baker", models.BooleanField(default=False)),
                ("scoring", models.CharField(default="standard", max_length=20)),
                ("is_closed", models.BooleanField(default=False)),
                ("purse", models.JSONField(blank=True, default=dict, help_text="Its fee and its prizes.")),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="events",
                        to="leagues.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["position", "id"],
                "constraints": [
                    models.UniqueConstraint(fields=("tournament", "key"), name="one_event_per_key")
                ],
            },
        ),
        migrations.CreateModel(
            name="Squad",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.SlugField(db_index=False, max_length=40)),
                ("name", models.CharField(max_length=100)),
                ("date", models.DateField(blank=True, help_text="Empty for the tournament’s.", null=True)),
                ("time", models.TimeField(blank=True, null=True)),
                ("first_lane", models.PositiveSmallIntegerField(default=1)),
                ("last_lane", models.PositiveSmallIntegerField(default=12)),
                (
                    "limit",
                    models.PositiveSmallIntegerField(blank=True, help_text="The most entries.", null=True),
                ),
                (
                    "move",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="Pairs to the right, between games."
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="squads",
                        to="leagues.event",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [models.UniqueConstraint(fields=("event", "key"), name="one_squad_per_key")],
            },
        ),
        migrations.CreateModel(
            name="Stage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveSmallIntegerField(default=0)),
                ("kind", models.CharField(max_length=12)),
                ("keep", models.PositiveSmallIntegerField()),
                ("name", models.CharField(blank=True, max_length=100)),
                ("carry", models.BooleanField(default=False)),
                ("game_count", models.PositiveSmallIntegerField(default=1)),
                ("pairings", models.JSONField(blank=True, default=list)),
                ("position_round", models.BooleanField(default=False)),
                ("win_bonus", models.PositiveSmallIntegerField(default=30)),
                ("tie_bonus", models.PositiveSmallIntegerField(default=15)),
                ("best_of", models.PositiveSmallIntegerField(default=1)),
                ("seeds", models.JSONField(blank=True, default=list)),
                ("roll_off", models.JSONField(blank=True, default=list)),
                ("roll_off_winners", models.JSONField(blank=True, default=list)),
                ("position_order", models.JSONField(blank=True, default=list)),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="stages", to="leagues.event"
                    ),
                ),
            ],
            options={
                "ordering": ["position", "id"],
            },
        ),
        migrations.CreateModel(
            name="EventEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.CharField(help_text="Its id in the tournament file.", max_length=100)),
                ("name", models.CharField(blank=True, help_text="A team’s, if it has one.", max_length=100)),
                ("division", models.CharField(blank=True, max_length=40)),
                (
                    "lane",
                    models.PositiveSmallIntegerField(blank=True, help_text="Where it starts.", null=True),
                ),
                ("is_withdrawn", models.BooleanField(default=False)),
                (
                    "event",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="leagues.event",
                    ),
                ),
                (
                    "guest",
                    models.ForeignKey(
                        blank=True,
                        help_text="Holds its Baker games.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="leagues.player",
                    ),
                ),
                (
                    "squad",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="entries",
                        to="leagues.squad",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "event entries",
                "ordering": ["id"],
                "constraints": [models.UniqueConstraint(fields=("event", "code"), name="one_entry_per_code")],
            },
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveSmallIntegerField(default=1)),
                (
                    "entry",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="leagues.evententry",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="memberships",
                        to="leagues.player",
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
                "constraints": [
                    models.UniqueConstraint(fields=("entry", "position"), name="one_member_per_position")
                ],
            },
        ),
        migrations.CreateModel(
            name="TeamTotal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "total",
                    models.PositiveSmallIntegerField(
                        blank=True, help_text="Empty if it was missed.", null=True
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="team_totals",
                        to="leagues.evententry",
                    ),
                ),
                (
                    "stage",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="team_totals",
                        to="leagues.stage",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("stage", "entry", "number"), name="one_total_per_game")
                ],
            },
        ),
        migrations.CreateModel(
            name="Lane",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="lanes", to="leagues.event"
                    ),
                ),
                (
                    "sheet",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="lane", to="leagues.sheet"
                    ),
                ),
                (
                    "squad",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="lanes",
                        to="leagues.squad",
                    ),
                ),
                (
                    "stage",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="lanes",
                        to="leagues.stage",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.AddField(
            model_name="game",
            name="is_baker",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AlterField(
            model_name="invitation",
            name="role",
            field=models.CharField(
                choices=[
                    ("administrator", "Administrator"),
                    ("secretary", "Secretary"),
                    ("treasurer", "Treasurer"),
                    ("seller", "Side action"),
                    ("bowler", "Bowler"),
                    ("director", "Director"),
                ],
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="link",
            name="kind",
            field=models.CharField(
                choices=[
                    ("owner", "Started the sheet"),
                    ("score", "Scores one side"),
                    ("watch", "Watches one sheet"),
                    ("league", "Reads a private league"),
                    ("team", "Hands in a team's scores"),
                    ("calendar", "Gives a team's calendar"),
                    ("bowler", "Speaks for one bowler in a league"),
                    ("tournament", "Reads a private tournament"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddConstraint(
            model_name="pot",
            constraint=models.UniqueConstraint(
                condition=models.Q(("week", None)),
                fields=("competition", "key"),
                name="one_tournament_pot_per_key",
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="entry",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="games",
                to="leagues.evententry",
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="stage",
            field=models.ForeignKey(
                blank=True,
                help_text="Empty in qualifying.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="games",
                to="leagues.stage",
            ),
        ),
        migrations.AddField(
            model_name="invitation",
            name="tournament",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="invitations",
                to="leagues.tournament",
            ),
        ),
        migrations.AddField(
            model_name="link",
            name="tournament",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="links",
                to="leagues.tournament",
            ),
        ),
        migrations.CreateModel(
            name="BakerTurn",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("place", models.PositiveSmallIntegerField()),
                ("frame", models.PositiveSmallIntegerField(default=1)),
                ("ball", models.PositiveSmallIntegerField(default=1)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="turns",
                        to="leagues.game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="baker_turns",
                        to="leagues.player",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("game", "place", "frame", "ball"), name="one_turn_per_ball"
                    )
                ],
            },
        ),
    ]
