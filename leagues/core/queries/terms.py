"""A week's terms, and a season's rules and playoff plan, between their columns and their values."""

from typing import Any

from leagues.models import Season, Week
from leagues.rules.playoffs.plan import Plan
from leagues.rules.rulebook import Rulebook
from leagues.rules.settings import Rules
from leagues.rules.terms import Playoff, Terms


def terms_of(week: Week) -> Terms:
    return Terms(
        points_factor=week.points_factor,
        in_averages=week.in_averages,
        games=week.games,
        scoring=week.scoring or None,
        playoff=Playoff(week.playoff_name, week.playoff_format) if week.playoff_format else None,
    )


def terms_columns(terms: Terms) -> dict[str, Any]:
    return {
        "points_factor": terms.points_factor,
        "in_averages": terms.in_averages,
        "games": terms.games,
        "scoring": terms.scoring or "",
        "playoff_name": terms.playoff.name if terms.playoff else "",
        "playoff_format": terms.playoff.format if terms.playoff else "",
    }


def rulebook_of(season: Season) -> Rulebook:
    return Rulebook.from_json(season.rules, season.rule_changes)


def rulebook_columns(rulebook: Rulebook) -> dict[str, Any]:
    return {"rules": rulebook.first.to_dict(), "rule_changes": [each._asdict() for each in rulebook.changes]}


def rules_of(season: Season, week: Week) -> Rules:
    return rulebook_of(season).in_week(week.number).on(terms_of(week))


def plan_of(season: Season) -> Plan | None:
    return Plan(**season.playoffs) if season.playoffs else None
