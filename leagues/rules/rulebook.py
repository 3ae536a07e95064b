"""A season's rules week by week: those that it began with, and each change from some week on."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any, NamedTuple, Self

from leagues.rules.settings import MAX_WEEKS, InvalidRules, Rules

FIXED_SETTINGS = ("team_size", "games_per_night")


class RuleChange(NamedTuple):
    """`rules` holds only the settings that change, as JSON values."""

    week: int
    rules: Mapping[str, Any]


class InvalidChange(InvalidRules):
    """The rules from some `week` on cannot be used."""

    def __init__(self, week: int, faults: Mapping[str, str]) -> None:
        super().__init__(faults)
        self.week = week

    def __str__(self) -> str:
        return f"from week {self.week}, {super().__str__()}"


class Rulebook:
    """`changes` are in the order of their weeks. `editions` are the first rules, then those after each."""

    def __init__(self, first: Rules, changes: Iterable[RuleChange] = ()) -> None:
        self.first, self.changes = first, tuple(changes)
        self.editions = [first]
        for change in self.changes:
            self.editions.append(amended(self.last, change))

    @classmethod
    def from_json(cls, first: Mapping[str, Any], changes: Sequence[Mapping[str, Any]]) -> Self:
        return cls(Rules.from_dict(first), (RuleChange(**each) for each in changes))

    @property
    def last(self) -> Rules:
        return self.editions[-1]

    @property
    def divisions(self) -> list[str]:
        """Those that have their own rules in any week."""
        return list(dict.fromkeys(name for rules in self.editions for name in rules.division_rules))

    def in_week(self, week: int) -> Rules:
        """The rules of a week, before its own terms. They hold for its matches whenever those are bowled."""
        return next(rules for rules in reversed(self.editions) if rules.since <= week)

    def with_settings(self, settings: Mapping[str, Any], from_week: int | None = None) -> "Rulebook":
        """These settings hold from that week, or from the start, to the end. Raises InvalidRules."""
        start = from_week or 0
        earlier = [each for each in self.changes if each.week < start]
        later = [
            RuleChange(week, {name: value for name, value in own.items() if name not in settings})
            for week, own in self.changes
            if week >= start
        ]
        if from_week:
            return _tidied(self.first, [*earlier, RuleChange(from_week, settings), *later])
        return _tidied(Rules.from_dict(self.first.to_dict() | dict(settings)), later)

    def without_change(self, week: int) -> "Rulebook":
        return _tidied(self.first, [each for each in self.changes if each.week != week])

    def renumbered(self, first: int, by: int) -> "Rulebook":
        """The changes go with their weeks, when those from `first` on have `by` added to their numbers."""
        moved = (
            RuleChange(min(week + by if week >= first else week, max(week, first) + by, MAX_WEEKS), own)
            for week, own in self.changes
        )
        return _tidied(self.first, moved)


def amended(rules: Rules, change: RuleChange) -> Rules:
    """The rules that a change leaves. Raises InvalidChange."""
    old = rules.to_dict()
    if fixed := [name for name in FIXED_SETTINGS if change.rules.get(name, old[name]) != old[name]]:
        raise InvalidChange(change.week, dict.fromkeys(fixed, "cannot change in mid-season"))
    try:
        return replace(Rules.from_dict(old | dict(change.rules)), since=change.week, previous=rules)
    except InvalidRules as error:
        raise InvalidChange(change.week, error.faults) from None


def differences(old: Rules, new: Rules) -> dict[str, Any]:
    """The settings of `new` that `old` does not share, as JSON values."""
    was = old.to_dict()
    return {name: value for name, value in new.to_dict().items() if value != was[name]}


def _tidied(first: Rules, changes: Iterable[RuleChange]) -> Rulebook:
    """With one change to a week, and no setting in it that is in force already."""
    by_week: dict[int, dict[str, Any]] = {}
    for week, own in changes:
        by_week.setdefault(week, {}).update(own)
    editions = Rulebook(first, (RuleChange(*each) for each in by_week.items())).editions
    real = (RuleChange(new.since, differences(old, new)) for old, new in pairwise(editions))
    return Rulebook(first, (each for each in real if each.rules))
