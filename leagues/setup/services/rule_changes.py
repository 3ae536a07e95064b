"""Changing the rules of a season that has begun, or the terms of one week."""

from collections.abc import Mapping
from typing import Any

from leagues.core.queries.replays import season_result
from leagues.core.queries.scopes import Scope, subject_of
from leagues.core.queries.terms import terms_columns, terms_of
from leagues.core.services.describing import describe_changes
from leagues.core.services.writing import Actor, changing
from leagues.errors import Code, Refused
from leagues.models import Change, Season, Week
from leagues.rules.names import name_key
from leagues.rules.settings import InvalidRules, Rules
from leagues.rules.terms import Terms
from leagues.rules.wording.notes import Note, changed
from leagues.setup.services.reshaping import fit_games, is_reshaped


def change_rules(*, season_id: int, settings: Mapping[str, Any], actor: Actor) -> Change | None:
    """Change these settings, named as in the season file, for the whole season. The others stay."""
    with changing(Scope(season=season_id), actor=actor, action="rules") as write:
        # Whoever changes a rule must see what it does to the results so far, settled or not.
        if any(week.has_result for week in season_result(write.season).weeks.values()):
            write.require_reason()
        write.note(*apply_rules(write.season, settings))
    return write.change


def apply_rules(season: Season, settings: Mapping[str, Any]) -> list[Note]:
    """Store the settings and fit the games to them. Returns what changed."""
    old = Rules.from_dict(season.rules)
    try:
        new = Rules.from_dict(old.to_dict() | dict(settings))
    except InvalidRules as error:
        raise Refused(Code.INVALID, f"These rules cannot be used: {error}.") from error
    _check_divisions(season, old, new)
    weeks = {week: (old.on(terms_of(week)), new.on(terms_of(week))) for week in season.weeks.all()}
    reshaped = {week.number for week, (was, now) in weeks.items() if is_reshaped(was, now)}
    if reshaped and any(
        match.finished and any(side.facts.games for side in match.sides)
        for week in reshaped
        for match in season_result(season).weeks[week].matches
    ):
        raise Refused(
            Code.IN_USE,
            "The team size and the games per night cannot change: scores are stored for lineups of "
            f"{old.team_size} over {old.games_per_night} games. Start a new season for the new format.",
        )
    fit_games(season, weeks)
    was, now = old.to_dict(), new.to_dict()
    Season.objects.filter(pk=season.pk).update(rules=now)
    return [
        changed(_words(name).capitalize(), _words(was[name]), _words(value))
        for name, value in now.items()
        if value != was[name]
    ]


def change_terms(*, week: Week, terms: Terms, actor: Actor) -> Change | None:
    """Change how one week differs from the usual. It neither becomes a playoff here, nor stops being one."""
    with changing(
        Scope(season=week.season_id, subject=subject_of(week)), actor=actor, action="schedule"
    ) as write:
        week = write.current(week)
        if bool(terms.playoff) != bool(week.playoff_format):
            raise Refused(Code.STALE, f"The playoffs have changed, so check week {week.number} again.")
        for conflict in terms.conflicts(position_round=week.is_position_round):
            raise Refused(Code.INVALID, f"That cannot be saved: {conflict}.")
        if season_result(write.season).weeks[week.number].has_result:
            write.require_reason()
        rules = Rules.from_dict(write.season.rules)
        fit_games(write.season, {week: (rules.on(terms_of(week)), rules.on(terms))})
        write.note(*describe_changes(week, terms_columns(terms)))
        Week.objects.filter(pk=week.pk).update(**terms_columns(terms))
    return write.change


def _check_divisions(season: Season, old: Rules, new: Rules) -> None:
    if added := new.division_rules.keys() - old.division_rules.keys():
        known = set(map(name_key, season.registrations.values_list("division", flat=True)))
        if unknown := sorted(division for division in added if name_key(division) not in known):
            raise Refused(Code.INVALID, f"No bowler is in the division {unknown[0]}.")


def _words(value: object) -> str:
    if isinstance(value, dict):
        parts = (
            f"{key} ({_words(own)})" if isinstance(own, dict) else f"{_words(key)} {_words(own)}"
            for key, own in value.items()
        )
        return ", ".join(parts) or "none"
    if isinstance(value, list):
        value = ", ".join(map(str, value)) or None
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value).replace("_", " ")
