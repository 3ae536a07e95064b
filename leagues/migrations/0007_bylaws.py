from decimal import Decimal

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0006_league_night"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="game",
            name="total_was_bowled",
        ),
        migrations.AddField(
            model_name="match",
            name="for_place",
            field=models.PositiveSmallIntegerField(
                blank=True, help_text="Its winner’s final place.", null=True
            ),
        ),
        migrations.AddField(
            model_name="registration",
            name="association_number",
            field=models.CharField(blank=True, help_text="Only for those who run the league.", max_length=30),
        ),
        migrations.AddField(
            model_name="season",
            name="playoffs",
            field=models.JSONField(blank=True, default=dict, help_text="Their plan, if there is one."),
        ),
        migrations.AddField(
            model_name="side",
            name="tie_break",
            field=models.PositiveSmallIntegerField(
                blank=True, help_text="Its place in a tie-break.", null=True
            ),
        ),
        migrations.AddField(
            model_name="team",
            name="division",
            field=models.CharField(blank=True, max_length=40),
        ),
        migrations.AddField(
            model_name="team",
            name="seed",
            field=models.PositiveSmallIntegerField(blank=True, help_text="In the playoffs.", null=True),
        ),
        migrations.AddField(
            model_name="week",
            name="games",
            field=models.PositiveSmallIntegerField(
                blank=True, help_text="If not the season’s number.", null=True
            ),
        ),
        migrations.AddField(
            model_name="week",
            name="in_averages",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="week",
            name="playoff_format",
            field=models.CharField(blank=True, help_text="Empty unless it is a playoff.", max_length=10),
        ),
        migrations.AddField(
            model_name="week",
            name="playoff_name",
            field=models.CharField(blank=True, max_length=40),
        ),
        migrations.AddField(
            model_name="week",
            name="points_factor",
            field=models.DecimalField(decimal_places=2, default=Decimal("1"), max_digits=3),
        ),
        migrations.AddField(
            model_name="week",
            name="scoring",
            field=models.CharField(blank=True, help_text="If not the season’s.", max_length=20),
        ),
        migrations.AlterField(
            model_name="game",
            name="status",
            field=models.CharField(
                choices=[
                    ("bowled", "Bowled"),
                    ("partial", "Partial"),
                    ("absent", "Absent"),
                    ("vacant", "Vacant"),
                    ("left", "Left a casual game"),
                    ("extra", "Beside the lineup"),
                    ("pacer", "Pacer"),
                ],
                default="bowled",
                max_length=10,
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("total", None),
                    models.Q(
                        ("player__isnull", False),
                        ("status__in", ["bowled", "partial", "extra", "pacer"]),
                        ("total__lte", 300),
                    ),
                    _connector="OR",
                ),
                name="total_was_bowled",
            ),
        ),
    ]
