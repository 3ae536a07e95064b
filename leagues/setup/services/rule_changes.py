"""Changing the rules of a season that has begun, or the terms of one week."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from leagues.core.queries.replays import season_result
from leagues.core.queries.scopes import Scope, subject_of
from leagues.core.queries.terms import rulebook_columns, rulebook_of, terms_columns, terms_of
from leagues.core.services.describing import describe_changes
from leagues.core.services.writing import Actor, Write, changing
from leagues.errors import Code, Refused
from leagues.models import Change, Season, Week
from leagues.rules.facts import lacks_carried_matches
from leagues.rules.names import name_key
from leagues.rules.rulebook import FIXED_SETTINGS, Rulebook, differences
from leagues.rules.settings import SETTINGS, InvalidRules
from leagues.rules.terms import Terms
from leagues.rules.wording.notes import Note, changed
from leagues.rules.wording.phrases import listed
from leagues.setup.services.reshaping import fit_games, is_reshaped


def change_rules(
    *, season_id: int, settings: Mapping[str, Any], from_week: int | None = None, actor: Actor
) -> Change | None:
    """Change these settings, named as in the season file, from that week or from the start. Others stay."""
    with _changing_rules(season_id, actor) as write:
        old = rulebook_of(write.season)
        if from_week and settings.keys() & FIXED_SETTINGS:
            raise Refused(
                Code.INVALID,
                "The team size and the games per night cannot change in mid-season. "
                "For a night of another length, use that week’s page in the schedule.",
            )
        with _usable():
            new = old.with_settings(settings, from_week)
        for week, own in old.changes:
            if week > (from_week or 0) and (names := [name for name in own if name in settings]):
                labels = listed([f"“{SETTINGS[name].label}”" for name in names])
                write.ask(f"This also replaces the change to {labels} from week {week}.")
        if "matches_won" in settings.get("tie_breaks", ()) and lacks_carried_matches(
            season_result(write.season).facts.teams
        ):
            write.ask(
                "Teams carried points in, but no matches won, so only the matches kept here would count. "
                "Give the earlier ones on each team’s page."
            )
        write.note(*store_rules(write.season, new))
    return write.change


def take_back_change(*, season_id: int, week: int, actor: Actor) -> Change | None:
    """Do without the change of rules from this week. Later changes stay."""
    with _changing_rules(season_id, actor) as write, _usable():
        write.note(*store_rules(write.season, rulebook_of(write.season).without_change(week)))
    return write.change


def apply_rules(season: Season, settings: Mapping[str, Any]) -> list[Note]:
    """Store the settings for the whole season. Returns what changed."""
    with _usable():
        return store_rules(season, rulebook_of(season).with_settings(settings))


def store_rules(season: Season, new: Rulebook) -> list[Note]:
    """Store the rules and fit the games to them. Returns what changed."""
    old = rulebook_of(season)
    _check_divisions(season, old, new)
    weeks = {
        week: (old.in_week(week.number).on(terms_of(week)), new.in_week(week.number).on(terms_of(week)))
        for week in season.weeks.all()
    }
    reshaped = {week.number for week, (was, now) in weeks.items() if is_reshaped(was, now)}
    if reshaped and any(
        match.finished and any(side.facts.games for side in match.sides)
        for week in reshaped
        for match in season_result(season).weeks[week].matches
    ):
        raise Refused(
            Code.IN_USE,
            "The team size and the games per night cannot change: scores are stored for lineups of "
            f"{old.first.team_size} over {old.first.games_per_night} games. "
            "Start a new season for the new format.",
        )
    fit_games(season, weeks)
    Season.objects.filter(pk=season.pk).update(**rulebook_columns(new))
    return list(describe_rule_changes(old, new))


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
        rules = rulebook_of(write.season).in_week(week.number)
        fit_games(write.season, {week: (rules.on(terms_of(week)), rules.on(terms))})
        write.note(*describe_changes(week, terms_columns(terms)))
        Week.objects.filter(pk=week.pk).update(**terms_columns(terms))
    return write.change


@contextmanager
def _changing_rules(season_id: int, actor: Actor) -> Iterator[Write]:
    # What a change means depends on every other, so any of them outdates the form.
    scope = Scope(season=season_id, subject=subject_of(Season(pk=season_id)))
    with changing(scope, actor=actor, action="rules") as write:
        # Whoever changes a rule must see what it does to the results so far, settled or not.
        if any(week.has_result for week in season_result(write.season).weeks.values()):
            write.require_reason()
        yield write


@contextmanager
def _usable() -> Iterator[None]:
    try:
        yield
    except InvalidRules as error:
        raise Refused(Code.INVALID, f"These rules cannot be used: {error}.") from error


def _check_divisions(season: Season, old: Rulebook, new: Rulebook) -> None:
    if added := set(new.divisions) - set(old.divisions):
        known = set(map(name_key, season.registrations.values_list("division", flat=True)))
        if unknown := sorted(division for division in added if name_key(division) not in known):
            raise Refused(Code.INVALID, f"No bowler is in the division {unknown[0]}.")


def describe_rule_changes(old: Rulebook, new: Rulebook) -> Iterator[Note]:
    """A note for each setting, at each week from which it differs in a new way."""
    said: dict[str, tuple[Any, Any]] = {}
    for week in sorted({rules.since for rules in (*old.editions, *new.editions)}):
        was = old.in_week(week).to_dict()
        moves = {
            name: (was[name], now) for name, now in differences(old.in_week(week), new.in_week(week)).items()
        }
        for name, move in moves.items():
            if move != said.get(name):
                yield changed(
                    _words(name).capitalize() + f" from week {week}" * bool(week), *map(_words, move)
                )
        said = moves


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
