"""Tell what changed between two reports, from a small snapshot of the results behind each.

A snapshot is plain JSON, stored with its report. Teams and players are keyed by id, so a new name is not a
new result.
"""

from collections.abc import Iterator
from itertools import zip_longest
from typing import TypedDict

from leagues.rules.match.results import MatchResult, SideResult
from leagues.rules.playoffs.places import final_places
from leagues.rules.points import format_points
from leagues.rules.season.replay import SeasonResult
from leagues.rules.wording.phrases import ordinal

_NO_SCORE = "–"
_VACANT = "v"

Figures = dict[str, dict[str, str]]
"""By team or player id, then by the figure's name."""


class Snapshot(TypedDict):
    """The results behind a report, kept to compare with later ones.

    `nights` is by week and team: the points won ("" until finished), then each `player:scores`.
    """

    week: int
    nights: dict[str, dict[str, str]]
    teams: Figures
    bowlers: Figures
    lanes: list[list[int]]


def take_snapshot(result: SeasonResult, week: int) -> Snapshot:
    next_week = result.next_week(week)
    own_handicaps = result.rules_after(week).has_own_handicaps
    final = final_places(result, week) if result.weeks[week].playoff else {}
    # A total that moves between this segment and one before the move leaves the year as it was.
    in_segment = {
        line.team.id: {"won in the segment": format_points(line.won)}
        for line in (result.standings(week, segment=True) if result.earlier_segments else ())
    }
    return {
        "week": week,
        "nights": {
            str(each.number): {
                str(side.team.id): _night(match, side) for match in each.matches for side in match.sides
            }
            for each in result.weeks.values()
            if each.number <= week
        },
        "teams": {
            str(line.team.id): {
                "place": ordinal(line.place),
                "won": format_points(line.won),
                "lost": format_points(line.lost),
                "total pins": str(line.handicap_pins),
                **({"bonus": format_points(line.bonus)} if line.bonus else {}),
                **({"final place": ordinal(final[line.team.id])} if final else {}),
                **in_segment.get(line.team.id, {}),
            }
            for line in result.standings(week)
        },
        "bowlers": {
            str(each.bowler.player): {
                "average": _figure(each.average),
                "handicap": _figure(each.next_handicap if own_handicaps else None),
            }
            for each in result.bowlers(week)
        },
        "lanes": [
            [match.facts.lane, *(side.team.id for side in match.sides)]
            for match in (next_week.matches if next_week else [])
        ],
    }


def results_differ(old: Snapshot, new: Snapshot) -> bool:
    """Whether two snapshots of one week differ in a result. A change of roster is not one."""
    return (old["nights"], old["teams"], old["lanes"]) != (new["nights"], new["teams"], new["lanes"]) or any(
        old["bowlers"].get(player, figures) != figures for player, figures in new["bowlers"].items()
    )


def describe(old: Snapshot, new: Snapshot, result: SeasonResult, *, consequences: bool) -> Iterator[str]:
    """Each changed score and result in words; with `consequences`, the figures that moved as well."""
    teams = {str(team.id): team.name for team in result.facts.teams}
    bowlers = {str(player): bowler.name for player, bowler in result.registrations.items()}
    for week, nights in sorted(old["nights"].items(), key=lambda item: int(item[0])):
        now = new["nights"].get(week, {})
        for team, name in teams.items():
            if nights.get(team) != now.get(team):
                for change in _night_changes(nights.get(team, ""), now.get(team, ""), bowlers):
                    yield f"Week {week}, {name}: {change}."
    if consequences:
        yield from _figure_changes(old["teams"], new["teams"], teams)
        yield from _figure_changes(old["bowlers"], new["bowlers"], bowlers)
    if old["week"] == new["week"] and old["lanes"] != new["lanes"]:
        yield "Next week’s lanes changed." if old["lanes"] else "Next week’s lanes are set."


def _figure(figure: int | None) -> str:
    return "none" if figure is None else str(figure)


def _night(match: MatchResult, side: SideResult) -> str:
    by_player: dict[str, list[str]] = {}
    for scores in (*(game.scores for game in side.games), side.extras):
        for score in scores:
            if score.score is not None:
                player = str(score.game.player or _VACANT)
                by_player.setdefault(player, [_NO_SCORE] * len(side.games))[score.game.number - 1] = (
                    score.text
                )
    won = format_points(side.points.won) if match.finished else ""
    return "|".join([won, *(f"{player}:{' '.join(scores)}" for player, scores in by_player.items())])


def _read_night(night: str) -> tuple[str, dict[str, str]]:
    won, *bowlers = night.split("|")
    return won, dict(bowler.split(":") for bowler in bowlers)


def _night_changes(old: str, new: str, names: dict[str, str]) -> Iterator[str]:
    (was_won, was), (won, now) = _read_night(old), _read_night(new)
    added = False
    for player in was | now:
        before, after = was.get(player, ""), now.get(player, "")
        replaced = any(a not in (b, _NO_SCORE, None) for a, b in zip_longest(before.split(), after.split()))
        if before != after and (replaced or was_won):
            name = "vacancy" if player == _VACANT else names.get(player, "a former bowler")
            yield f"{name} {before or 'no score'} → {after or 'no score'}"
        else:
            added |= before != after
    if was_won and won != was_won:
        yield f"points won {was_won} → {won or 'undecided'}"
    elif won != was_won:
        yield f"result entered, {won} won"
    elif added:
        yield "more scores entered"


def _figure_changes(old: Figures, new: Figures, names: dict[str, str]) -> Iterator[str]:
    for key, figures in new.items():
        was = old.get(key, figures)
        if moves := [
            f"{name} {was.get(name, 'none')} → {now}" for name, now in figures.items() if was.get(name) != now
        ]:
            yield f"{names[key]}: {', '.join(moves)}."
