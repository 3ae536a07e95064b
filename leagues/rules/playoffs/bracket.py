"""The playoffs as they are drawn: a column for each round, and in it a box for each bout."""

from collections.abc import Sequence
from typing import NamedTuple

from leagues.rules.match.results import SideResult
from leagues.rules.playoffs.draw import BYE, Bout, draw
from leagues.rules.season.replay import SeasonResult
from leagues.rules.wording.labels import place_title

WON, TIED, WON_TIE_BREAK = "won", "tied", "won tie-break"
WON_ROLL_OFF = "won roll-off"


class BracketTeam(NamedTuple):
    """One team in a box. `outcome` is one of the words above, or empty."""

    seed: int | None
    name: str
    score: str = ""
    outcome: str = ""
    match: int | None = None

    @property
    def has_won(self) -> bool:
        return self.outcome in (WON, WON_TIE_BREAK, WON_ROLL_OFF)


class Column(NamedTuple):
    """One round. If it `joins`, lines are drawn from its boxes to those of the next round."""

    title: str
    boxes: Sequence[Sequence[BracketTeam]]
    joins: bool = False


def bracket(season: SeasonResult) -> list[Column]:
    """A match for a lesser place gets a column of its own, at the end."""
    rounds = draw(season)
    main, lesser = [], []
    for each in rounds:
        boxes = [_box(bout) for bout in each.bouts if not place_title(bout.for_place)]
        joins = bool(season.facts.playoffs) and each is not rounds[-1]
        if boxes or not each.bouts:
            main.append(Column(each.name, boxes or [[BracketTeam(None, "To be set")] * 2], joins))
        lesser += [
            Column(title, [_box(bout)]) for bout in each.bouts if (title := place_title(bout.for_place))
        ]
    return main + lesser


def _box(bout: Bout) -> list[BracketTeam]:
    if not bout.matches:
        return [
            BracketTeam(slot.team.seed, slot.team.name, outcome=WON * (BYE in bout.slots))
            if slot.team
            else BracketTeam(None, slot.label)
            for slot in bout.slots
        ]
    order = bout.order
    outcomes = {side.team.id: TIED for level in order if level[1:] for side in level}
    if winner := bout.team_at(0):
        outcomes[winner.id] = WON_TIE_BREAK if bout.by_score[0][1:] else WON
    matches = {side.team.id: match.facts.id for match in bout.matches for side in match.sides}
    is_field = len(bout.matches) > 1
    sides = [side for level in order for side in level] if order and is_field else bout.sides
    lines = [
        BracketTeam(
            side.team.seed,
            side.team.name,
            _score(side),
            outcomes.get(side.team.id, ""),
            matches[side.team.id],
        )
        for side in sides
    ]
    return lines if lines[1:] else [*lines, BracketTeam(None, BYE.label)]


def _score(side: SideResult) -> str:
    if all(game.forfeited and game.final for game in side.games):
        return "forfeit"
    return side.result_text if side.has_points_decided else ""
