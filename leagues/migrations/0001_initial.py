import uuid
from decimal import Decimal

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import leagues.models.tokens


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("week", models.PositiveSmallIntegerField()),
                (
                    "date",
                    models.DateField(
                        default=django.utils.timezone.localdate, help_text="The league night that it reports."
                    ),
                ),
                ("revision", models.PositiveSmallIntegerField(default=1)),
                ("is_provisional", models.BooleanField(default=False)),
                ("content", models.JSONField()),
                (
                    "snapshot",
                    models.JSONField(
                        default=dict, help_text="The results that the next report is compared with."
                    ),
                ),
                ("published_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="ImportBatch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("file_name", models.CharField(max_length=255)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("undone_at", models.DateTimeField(blank=True, null=True)),
                ("added", models.PositiveIntegerField(default=0)),
                ("changed", models.PositiveIntegerField(default=0)),
                (
                    "fingerprint",
                    models.CharField(blank=True, help_text="Of its games, as it left them.", max_length=64),
                ),
                (
                    "replaced",
                    models.JSONField(blank=True, default=dict, help_text="Before and after, by game id."),
                ),
                ("new_players", models.JSONField(blank=True, default=list)),
                ("new_registrations", models.JSONField(blank=True, default=list)),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "import batches",
            },
        ),
        migrations.CreateModel(
            name="League",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("slug", models.SlugField(max_length=80, unique=True)),
                ("time_zone", models.CharField(default="UTC", max_length=64)),
                ("is_public", models.BooleanField(default=True)),
                (
                    "report_hour",
                    models.PositiveSmallIntegerField(
                        default=3, help_text="Local hour of the nightly report."
                    ),
                ),
                (
                    "paper",
                    models.CharField(
                        choices=[("letter", "Letter"), ("a4", "A4")], default="letter", max_length=10
                    ),
                ),
                (
                    "secretaries",
                    models.ManyToManyField(blank=True, related_name="leagues", to=settings.AUTH_USER_MODEL),
                ),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Link",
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
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("owner", "Started the sheet"),
                            ("score", "Scores one side"),
                            ("watch", "Watches one sheet"),
                            ("league", "Reads a private league"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="links",
                        to="leagues.league",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Grant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("device", models.CharField(help_text="Hash of the browser's cookie.", max_length=32)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "link",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="grants", to="leagues.link"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="NightlyRun",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("job", models.CharField(max_length=100)),
                ("night", models.DateField()),
                ("claimed_at", models.DateTimeField()),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("job", "night"), name="one_run_per_night")],
            },
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uid", models.UUIDField(default=uuid.uuid4, editable=False, unique=True)),
                ("name", models.CharField(max_length=100)),
                (
                    "is_guest",
                    models.BooleanField(default=False, help_text="Exists only on one casual score sheet."),
                ),
                ("is_archived", models.BooleanField(default=False)),
                (
                    "account",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="players",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "merged_into",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="duplicates",
                        to="leagues.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("secret_hash", models.CharField(editable=False, max_length=64, unique=True)),
                ("expires_at", models.DateTimeField()),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("administrator", "Administrator"),
                            ("secretary", "Secretary"),
                            ("bowler", "Bowler"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "created_by",
                    models.ForeignKey(
                        blank=True,
                        help_text="Empty when it was made on the command line.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to="leagues.league",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to="leagues.player",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("date", models.DateField(db_index=True, help_text="The night that it counts for.")),
                ("position", models.PositiveSmallIntegerField(default=1)),
                ("number", models.PositiveSmallIntegerField(default=1, help_text="Its number in the night.")),
                ("scoring", models.CharField(default="standard", max_length=20)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("bowled", "Bowled"),
                            ("partial", "Partial"),
                            ("absent", "Absent"),
                            ("vacant", "Vacant"),
                            ("left", "Left a casual game"),
                        ],
                        default="bowled",
                        max_length=10,
                    ),
                ),
                ("is_substitute", models.BooleanField(default=False)),
                ("first_frame", models.PositiveSmallIntegerField(default=1)),
                ("last_frame", models.PositiveSmallIntegerField(default=10)),
                (
                    "total",
                    models.PositiveSmallIntegerField(
                        blank=True, help_text="Scratch pins, once finished.", null=True
                    ),
                ),
                (
                    "batch",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="games",
                        to="leagues.importbatch",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="games",
                        to="leagues.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Recipient",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("email", models.EmailField(max_length=254)),
                (
                    "secret",
                    models.CharField(
                        default=leagues.models.tokens.new_secret, editable=False, max_length=22, unique=True
                    ),
                ),
                (
                    "site_url",
                    models.CharField(
                        blank=True,
                        help_text="Where links in their mail lead if BOWLING_SITE_URL is unset.",
                        max_length=300,
                    ),
                ),
                ("unsubscribed_at", models.DateTimeField(blank=True, null=True)),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="recipients",
                        to="leagues.league",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Delivery",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("sending", "Sending"),
                            ("sent", "Sent"),
                            ("failed", "Failed"),
                            ("dropped", "Dropped"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("tried_at", models.DateTimeField(blank=True, null=True)),
                ("sent_at", models.DateTimeField(blank=True, null=True)),
                ("error", models.TextField(blank=True)),
                (
                    "recipient",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deliveries",
                        to="leagues.recipient",
                    ),
                ),
                (
                    "report",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deliveries",
                        to="leagues.report",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "deliveries",
            },
        ),
        migrations.CreateModel(
            name="ResetLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("secret_hash", models.CharField(editable=False, max_length=64, unique=True)),
                ("expires_at", models.DateTimeField()),
                (
                    "password_stamp",
                    models.CharField(help_text="Of the password that it may replace.", max_length=64),
                ),
                (
                    "account",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "created_by",
                    models.ForeignKey(
                        blank=True,
                        help_text="Empty when it was made on the command line.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Roll",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("frame", models.PositiveSmallIntegerField()),
                ("ball", models.PositiveSmallIntegerField()),
                ("pins", models.PositiveSmallIntegerField()),
                ("foul", models.BooleanField(default=False)),
                (
                    "leave",
                    models.PositiveSmallIntegerField(
                        blank=True, help_text="Bit n-1 is set if pin n stood.", null=True
                    ),
                ),
                (
                    "split",
                    models.BooleanField(default=False, help_text="Marked as a split, with no pins recorded."),
                ),
                (
                    "sequence",
                    models.PositiveIntegerField(default=0, help_text="Order of entry on its side, for undo."),
                ),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rolls",
                        to="leagues.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Season",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("slug", models.SlugField(max_length=80, unique=True)),
                ("rules", models.JSONField(blank=True, default=dict)),
                (
                    "revision",
                    models.CharField(
                        default=leagues.models.tokens.new_revision, editable=False, max_length=16
                    ),
                ),
                ("is_archived", models.BooleanField(default=False)),
                ("report_message", models.TextField(blank=True, max_length=2000)),
                (
                    "award_minimum_games",
                    models.PositiveSmallIntegerField(
                        default=9, help_text="Games needed for the high average and most improved lists."
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seasons",
                        to="leagues.league",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="report",
            name="season",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="reports", to="leagues.season"
            ),
        ),
        migrations.AddField(
            model_name="importbatch",
            name="season",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="imports",
                to="leagues.season",
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="season",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="games",
                to="leagues.season",
            ),
        ),
        migrations.CreateModel(
            name="Sheet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        default=leagues.models.tokens.new_secret, editable=False, max_length=22, unique=True
                    ),
                ),
                (
                    "revision",
                    models.CharField(
                        default=leagues.models.tokens.new_revision, editable=False, max_length=16
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("active_at", models.DateTimeField(blank=True, db_index=True, null=True)),
                (
                    "is_on_board",
                    models.BooleanField(default=False, help_text="A casual game shown on the centre board."),
                ),
                (
                    "started_from",
                    models.CharField(blank=True, help_text="Keyed hash of a guest's address.", max_length=32),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["started_from", "created_at"], name="leagues_she_started_5d44a4_idx")
                ],
            },
        ),
        migrations.CreateModel(
            name="Match",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("lane", models.PositiveSmallIntegerField(help_text="The first of the pair.")),
                (
                    "date",
                    models.DateField(blank=True, help_text="Only for a pre-bowl or a make-up.", null=True),
                ),
                ("is_postponed", models.BooleanField(default=False)),
                ("is_closed", models.BooleanField(default=False)),
                (
                    "sheet",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="match", to="leagues.sheet"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "matches",
                "ordering": ["lane", "id"],
            },
        ),
        migrations.AddField(
            model_name="link",
            name="sheet",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="links",
                to="leagues.sheet",
            ),
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ("actor", models.CharField(max_length=150)),
                ("action", models.CharField(max_length=30)),
                ("summary", models.TextField()),
                ("before", models.JSONField(blank=True, default=dict)),
                ("after", models.JSONField(blank=True, default=dict)),
                ("reason", models.CharField(blank=True, max_length=300)),
                ("reverted_at", models.DateTimeField(blank=True, null=True)),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="changes",
                        to="leagues.season",
                    ),
                ),
                (
                    "sheet",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="changes",
                        to="leagues.sheet",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Side",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "number",
                    models.PositiveSmallIntegerField(
                        default=1, help_text="1, or 2 for a match's second team."
                    ),
                ),
                (
                    "game_number",
                    models.PositiveSmallIntegerField(default=1, help_text="The game being bowled."),
                ),
                (
                    "head",
                    models.CharField(
                        default=leagues.models.tokens.new_revision,
                        help_text="What the next entry must follow.",
                        max_length=32,
                    ),
                ),
                (
                    "chosen_position",
                    models.PositiveSmallIntegerField(blank=True, help_text="Going out of turn.", null=True),
                ),
                ("forfeit", models.BooleanField(default=False)),
                (
                    "points_override",
                    models.DecimalField(blank=True, decimal_places=3, max_digits=9, null=True),
                ),
                ("points_reason", models.CharField(blank=True, max_length=300)),
                (
                    "match",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sides",
                        to="leagues.match",
                    ),
                ),
                (
                    "sheet",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="sides", to="leagues.sheet"
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.AddField(
            model_name="link",
            name="side",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="links",
                to="leagues.side",
            ),
        ),
        migrations.CreateModel(
            name="HandicapOverride",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("handicap", models.SmallIntegerField()),
                ("reason", models.CharField(max_length=300)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="handicap_overrides",
                        to="leagues.player",
                    ),
                ),
                (
                    "side",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="handicap_overrides",
                        to="leagues.side",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="game",
            name="side",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="games",
                to="leagues.side",
            ),
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("token", models.CharField(max_length=32)),
                (
                    "side",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="leagues.side",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entries",
            },
        ),
        migrations.CreateModel(
            name="Team",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("name", models.CharField(max_length=100)),
                ("carried_won", models.DecimalField(decimal_places=3, default=Decimal("0"), max_digits=9)),
                ("carried_lost", models.DecimalField(decimal_places=3, default=Decimal("0"), max_digits=9)),
                (
                    "carried_unearned",
                    models.DecimalField(decimal_places=3, default=Decimal("0"), max_digits=9),
                ),
                ("carried_scratch_pins", models.PositiveIntegerField(default=0)),
                ("carried_handicap_pins", models.PositiveIntegerField(default=0)),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="teams", to="leagues.season"
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.AddField(
            model_name="side",
            name="team",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="sides",
                to="leagues.team",
            ),
        ),
        migrations.CreateModel(
            name="Registration",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.CharField(help_text="The bowler's id in the season file.", max_length=100)),
                ("position", models.PositiveSmallIntegerField(default=0, help_text="Order on the roster.")),
                ("entering_average", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("carried_pins", models.PositiveIntegerField(default=0)),
                ("carried_games", models.PositiveSmallIntegerField(default=0)),
                ("division", models.CharField(blank=True, max_length=40)),
                (
                    "needs_confirming",
                    models.BooleanField(default=False, help_text="Added at the lanes by a captain."),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="registrations",
                        to="leagues.player",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="registrations",
                        to="leagues.season",
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="roster",
                        to="leagues.team",
                    ),
                ),
            ],
            options={
                "ordering": ["position", "id"],
            },
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        default=leagues.models.tokens.new_secret, editable=False, max_length=22, unique=True
                    ),
                ),
                ("file_name", models.CharField(max_length=255)),
                ("data", models.BinaryField()),
                ("choices", models.JSONField(blank=True, default=dict)),
                ("created_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                (
                    "season",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="leagues.season",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Week",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("date", models.DateField()),
                ("segment", models.PositiveSmallIntegerField(default=1)),
                ("is_position_round", models.BooleanField(default=False)),
                ("is_closed", models.BooleanField(default=False)),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="weeks", to="leagues.season"
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.AddField(
            model_name="match",
            name="week",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="matches", to="leagues.week"
            ),
        ),
        migrations.AddConstraint(
            model_name="league",
            constraint=models.CheckConstraint(
                condition=models.Q(("report_hour__lt", 24)), name="report_hour_of_day"
            ),
        ),
        migrations.AddConstraint(
            model_name="grant",
            constraint=models.UniqueConstraint(fields=("device", "link"), name="one_grant_per_device"),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(fields=["is_guest", "name"], name="leagues_pla_is_gues_29b72b_idx"),
        ),
        migrations.AddConstraint(
            model_name="recipient",
            constraint=models.UniqueConstraint(fields=("league", "email"), name="one_recipient_per_address"),
        ),
        migrations.AddConstraint(
            model_name="delivery",
            constraint=models.UniqueConstraint(fields=("report", "recipient"), name="one_delivery_each"),
        ),
        migrations.AddConstraint(
            model_name="roll",
            constraint=models.UniqueConstraint(fields=("game", "frame", "ball"), name="one_roll_per_ball"),
        ),
        migrations.AddConstraint(
            model_name="roll",
            constraint=models.CheckConstraint(
                condition=models.Q(("ball__range", (1, 3)), ("frame__range", (1, 10)), ("pins__lte", 10)),
                name="roll_in_range",
            ),
        ),
        migrations.AddConstraint(
            model_name="report",
            constraint=models.UniqueConstraint(
                fields=("season", "week", "revision"), name="one_report_per_revision"
            ),
        ),
        migrations.AddConstraint(
            model_name="handicapoverride",
            constraint=models.UniqueConstraint(fields=("side", "player"), name="one_handicap_per_player"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["player", "season", "date"], name="leagues_gam_player__e345dc_idx"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["season", "date"], name="leagues_gam_season__488a80_idx"),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                fields=("side", "number", "position"), name="one_game_per_position"
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("total", None),
                    models.Q(
                        ("player__isnull", False), ("status__in", ["bowled", "partial"]), ("total__lte", 300)
                    ),
                    _connector="OR",
                ),
                name="total_was_bowled",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("first_frame__gte", 1),
                    ("first_frame__lte", models.F("last_frame")),
                    ("last_frame__lte", 10),
                ),
                name="frames_in_order",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("side", "token"), name="one_entry_per_token"),
        ),
        migrations.AddConstraint(
            model_name="team",
            constraint=models.UniqueConstraint(fields=("season", "number"), name="one_team_per_number"),
        ),
        migrations.AddConstraint(
            model_name="side",
            constraint=models.UniqueConstraint(fields=("sheet", "number"), name="one_side_per_number"),
        ),
        migrations.AddConstraint(
            model_name="registration",
            constraint=models.UniqueConstraint(
                fields=("season", "player"), name="one_registration_per_player"
            ),
        ),
        migrations.AddConstraint(
            model_name="registration",
            constraint=models.UniqueConstraint(fields=("season", "code"), name="one_registration_per_code"),
        ),
        migrations.AddConstraint(
            model_name="week",
            constraint=models.UniqueConstraint(fields=("season", "number"), name="one_week_per_number"),
        ),
    ]
