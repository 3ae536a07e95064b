"""Who the standings put in the playoffs, in what order, and why."""

from collections.abc import Sequence
from typing import NamedTuple

from leagues.rules.facts import TeamFacts
from leagues.rules.playoffs.plan import Plan
from leagues.rules.season.decided import is_over
from leagues.rules.season.races import Race, qualifying_races, year_of
from leagues.rules.season.replay import SeasonResult
from leagues.rules.season.standings import Standing
from leagues.rules.wording.phrases import listed, ordinal


class Qualifier(NamedTuple):
    """`level` is the part of its `reason` that puts its place in doubt, as with whom it is level."""

    team: TeamFacts
    reason: str
    level: str = ""


def qualifiers(season: SeasonResult, plan: Plan) -> list[Qualifier]:
    """In the order of their seeds: winners, then wild cards, each as they stand for the year.

    Where teams are level, it takes the one that is listed first for the year, and says so.
    """
    year = [line for line in year_of(season).standings(season) if not line.team.withdrawn_week]
    races = qualifying_races(season, plan)
    titles: dict[int, list[Race]] = {}
    doubts: dict[int, list[str]] = {}
    unknown = [race.title for race in races if not race.span.is_known(season)]
    for race in (race for race in races if race.span.has_begun(season) and race.span.is_known(season)):
        first = {line.team.id for line in race.leaders(season)}
        winner, *level = (line for line in year if line.team.id in first)
        titles.setdefault(winner.team.id, []).append(race)
        if level:
            doubts.setdefault(winner.team.id, []).append(_level_with(level, f" for {race.title}"))
    winners = [line for line in year if line.team.id in titles]
    others = [line for line in year if line.team.id not in titles]
    wild_cards, left_out = others[: plan.teams - len(winners)], others[plan.teams - len(winners) :]
    # Each title after a team's first frees a place, and the last wild cards have those.
    freed_by = [line.team for line in winners for _ in titles[line.team.id][1:]]
    freed = dict(zip(reversed(wild_cards), reversed(freed_by), strict=False))
    found = [
        _qualifier(line.team, _titles(season, titles[line.team.id]), doubts.get(line.team.id, []))
        for line in winners
    ]
    for line in wild_cards:
        reason = f"{'Wild card: ' if races else ''}{ordinal(line.place)} for the year."
        if line in freed:
            reason += f" The place is free because {freed[line].name} won more than once."
        level = [other for other in left_out if other.place == line.place]
        doubt = [_level_with(level)] if level else []
        if line in wild_cards[::-1][: len(unknown)]:
            doubt.append(f"Who won {listed(unknown)} was not carried in, and may have this place.")
        found.append(_qualifier(line.team, reason, doubt))
    return found


def seeded(season: SeasonResult) -> list[TeamFacts]:
    return sorted((team for team in season.facts.teams if team.seed), key=lambda team: team.seed or 0)


def seeds_with_reasons(season: SeasonResult, plan: Plan) -> list[Qualifier]:
    """The seeds that are set, or else those that the standings give."""
    proposed = qualifiers(season, plan)
    reasons = {each.team.id: each.reason for each in proposed}
    chosen = "Chosen by the secretary: the standings do not put it in."
    return [Qualifier(team, reasons.get(team.id, chosen)) for team in seeded(season)] or proposed


def _qualifier(team: TeamFacts, reason: str, level: Sequence[str]) -> Qualifier:
    return Qualifier(team, " ".join([reason, *level]).strip(), " ".join(level))


def _titles(season: SeasonResult, races: Sequence[Race]) -> str:
    alone = [race for race in races if len(race.leaders(season)) == 1]
    over = [race.title for race in alone if is_over(season, race)]
    running = [race.title for race in alone if race.title not in over]
    return " ".join(f"{verb} {listed(own)}." for verb, own in (("Won", over), ("Leads", running)) if own)


def _level_with(lines: Sequence[Standing], what: str = "") -> str:
    names = listed([line.team.name for line in lines]) if len(lines) <= 3 else f"{len(lines)} others"
    return f"Level with {names}{what}: the league settles that."
