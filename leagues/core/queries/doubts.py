"""Likely slips, found in what a write changed. Each is allowed once someone has been asked."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from leagues.core.queries.rows import RULE, Row, RowChange
from leagues.core.queries.terms import rulebook_of
from leagues.models import Game, Player, Registration, Season
from leagues.rules.averages import NO_GAMES, in_force
from leagues.rules.facts import ABSENT, BOWLED, PARTIAL, RegistrationFacts
from leagues.rules.names import name_key
from leagues.rules.wording.phrases import listed

NO_HANDICAP = "no handicap"
NEW_DIVISION = "new division"


class Doubt(NamedTuple):
    """`key` lets a write say that its own form has asked this already."""

    key: str
    text: str


def namesake_key(name: str) -> str:
    return f"namesake {name_key(name)}"


def doubts_about(changes: Sequence[RowChange]) -> list[Doubt]:
    checks = (_zero_maximum, _zero_averages, _namesakes, _in_two_lineups, _absent_substitutes, _new_divisions)
    return list(dict.fromkeys(doubt for check in checks for doubt in check(changes)))


def _set_to_zero(changes: Sequence[RowChange], column: str) -> list[int]:
    return [change.id for change in changes if change.row.get(column) == 0 and change.sets(column)]


def _zero_maximum(changes: Sequence[RowChange]) -> Iterator[Doubt]:
    def zeros(row: Row | None) -> int:
        return sum(each["rules"].get("handicap_max") == 0 for each in (row or {}).get("rule_changes", ()))

    if _set_to_zero(changes, f"{RULE}handicap_max") or any(
        each.table == "season" and zeros(each.after) > zeros(each.before) for each in changes
    ):
        yield Doubt(
            NO_HANDICAP, "A maximum handicap of 0 gives nobody any handicap. For no limit, leave it empty."
        )


def _zero_averages(changes: Sequence[RowChange]) -> Iterator[Doubt]:
    rows = Registration.objects.filter(pk__in=_set_to_zero(changes, "entering_average"))
    for row in rows.select_related("season", "player"):
        bowler = RegistrationFacts(row.player_id, row.code, row.player.name, 0, division=row.division)
        handicap = in_force(rulebook_of(row.season).last, bowler, NO_GAMES).handicap
        effect = f"gives {row} a handicap of {handicap}" if handicap else f"counts as {row}’s real average"
        yield Doubt("zero average", f"An entering average of 0 {effect}. If they have none, leave it empty.")


def _namesakes(changes: Sequence[RowChange]) -> Iterator[Doubt]:
    players = {each.id for each in changes if each.table == "player" and each.sets("name")}
    players |= {each.row["player_id"] for each in changes if each.table == "registration" and not each.before}
    seasons = Registration.objects.filter(player__in=players, season__is_archived=False).values("season")
    rows = list(
        Registration.objects.filter(season__in=seasons).values_list("season", "player", "player__name")
    )
    times = Counter((season, name_key(name)) for season, _, name in rows)
    for season, player, name in rows:
        if player in players and times[season, name_key(name)] > 1:
            yield Doubt(
                namesake_key(name),
                f"The season would have two bowlers called {name}, each with their own average. "
                "If they are two people, an initial tells them apart.",
            )


def _new_divisions(changes: Sequence[RowChange]) -> Iterator[Doubt]:
    """Where divisions have their own rules, a misspelt one changes a handicap."""
    moved = [each for each in changes if each.table == "registration" and each.sets("division")]
    if not (typed := {each.row["division"] for each in moved} - {""}):
        return
    season = Season.objects.get(pk=moved[0].row["season_id"])
    ruled = rulebook_of(season).divisions
    if ruled:
        others = season.registrations.exclude(pk__in=[each.id for each in moved])
        known = {*map(name_key, [*ruled, *others.values_list("division", flat=True)])}
        for division in sorted(typed):
            if name_key(division) not in known:
                yield Doubt(
                    NEW_DIVISION,
                    f"{division} is a new division, so it gets the league’s own handicap. "
                    f"There are rules for {listed(ruled)}.",
                )


def _in_two_lineups(changes: Sequence[RowChange]) -> Iterator[Doubt]:
    put_in = [each for each in changes if each.row.get("is_substitute") and each.sets("player_id")]
    bowling = Game.objects.filter(
        season__in={each.row["season_id"] for each in put_in},
        player__in={each.row["player_id"] for each in put_in},
        status__in=[BOWLED, PARTIAL],
    )
    nights: dict[tuple[object, ...], dict[int, str]] = {}
    columns = ("side", "side__team__name", "player__name", "side__match__week__number")
    for side, team, *night in bowling.order_by("side").values_list(*columns, "player", "side__match__date"):
        nights.setdefault(tuple(night), {})[side] = team
    changed = {(each.row["player_id"], each.row["side_id"]) for each in put_in}
    for (name, week, player, _), teams in nights.items():
        if len(teams) > 1 and any((player, side) in changed for side in teams):
            yield Doubt(
                "two lineups", f"{name} would bowl for {' and '.join(teams.values())} in week {week}."
            )


def _absent_substitutes(changes: Sequence[RowChange]) -> Iterator[Doubt]:
    """One who is late is rightly absent. If they never come, it is the regular who is."""
    for row in (each.row for each in changes if each.table == "game" and each.sets("status")):
        if (row["status"], row["number"]) == (ABSENT, 1) and row["replaces"] not in (None, row["player_id"]):
            players = Player.objects.in_bulk([row["player_id"], row["replaces"]])
            if len(players) == 2:
                substitute, regular = players[row["player_id"]], players[row["replaces"]]
                yield Doubt(
                    "absent substitute",
                    f"{substitute} stands in for {regular}, so this absent score comes from {substitute}’s "
                    f"average. If nobody came, put {regular} back and mark them absent instead.",
                )
