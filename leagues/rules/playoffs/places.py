"""Final places: the playoffs first, then the year's standings."""

from collections.abc import Iterator
from itertools import count

from leagues.rules.playoffs.draw import Bout, draw, still_in, ties
from leagues.rules.season.decided import are_standings_final
from leagues.rules.season.replay import SeasonResult
from leagues.rules.season.standings import Standing, places

_WON, _UNDECIDED, _LOST = range(3)

_Key = tuple[int, int, int]
"""The round reached (negated), how it fared there, and its place for the year. The least comes first."""


def final_places(season: SeasonResult, week: int | None = None) -> dict[int, int]:
    """Each team's final place by its id, in order, as things stand after that week."""
    through = season.last_week if week is None else week
    year = {line.team.id: line.place for line in season.standings(through)}
    rounds = [each for each in draw(season) if each.week.number <= through]
    if not rounds:
        return year
    keys: dict[int, _Key] = {team: (0, 0, place) for team, place in year.items()}
    # A seed that has yet to bowl is ahead of them all. Those that have are placed below.
    keys |= {team: (-through - 1, 0, year[team]) for team in still_in(season)}
    given: dict[int, int] = {}
    for each in rounds:
        for bout in each.bouts:
            for team, fared, place in _fared(bout, year, is_field=each.week.facts.terms.is_field):
                keys[team] = (-each.week.number, fared, place)
                given.pop(team, None)
            if bout.for_place:
                in_order = sorted((side.team.id for side in bout.sides), key=keys.__getitem__)
                given |= {team: bout.for_place + at for at, team in enumerate(in_order)}
    free = (place for place in count(1) if place not in given.values())
    given |= {team: next(free) for team in sorted(keys, key=keys.__getitem__) if team not in given}
    in_order = sorted(given, key=given.__getitem__)
    return dict(zip(in_order, places([keys[team] for team in in_order]), strict=True))


def final_standings(season: SeasonResult) -> list[tuple[int, Standing]]:
    """Each final place, with the team's line for the year."""
    lines = {line.team.id: line for line in season.standings()}
    return [(place, lines[team]) for team, place in final_places(season).items()]


def is_all_bowled(season: SeasonResult) -> bool:
    """Whether only a tie-break or a correction can change the final places."""
    return (
        season.is_complete
        and are_standings_final(season)
        and all(each.is_bowled and each.week.number <= season.last_week for each in draw(season))
    )


def is_decided(season: SeasonResult) -> bool:
    """Whether the final places can no longer change, but by a correction."""
    return bool(season.last_week) and is_all_bowled(season) and not ties(season)


def champions(season: SeasonResult) -> list[str]:
    """The name of the playoffs' winner, once that is decided."""
    if not (season.playoff_weeks and is_all_bowled(season)):
        return []
    first = [line.team.name for place, line in final_standings(season) if place == 1]
    finals = [bout for bout in draw(season)[-1].bouts if bout.for_place in (None, 1)]
    return first if len(first) == 1 and all(bout.team_at(0) for bout in finals) else []


def _fared(bout: Bout, year: dict[int, int], *, is_field: bool) -> Iterator[tuple[int, int, int]]:
    for rank, level in enumerate(bout.order or [bout.sides]):
        fared = rank if is_field else _UNDECIDED if level[1:] else _LOST if rank else _WON
        # Teams that are tied, or not parted yet, share a place whatever their year was like.
        yield from ((side.team.id, fared, min(year[each.team.id] for each in level)) for side in level)
