"""Find the handicap rule that gives a sheet's handicaps from its averages."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import accumulate, product
from typing import Any, NamedTuple

from leagues.rules.averages import handicap_for, percent_of
from leagues.rules.divisions import by_division
from leagues.rules.setting_kinds import mixed_number
from leagues.rules.settings import MAX_DIVISIONS, MAX_SCORE, SETTINGS, Rules

MOST_OFFERED = 6
_PERCENTS: list[int | Fraction] = [
    *range(201),
    *(Fraction(thirds, 3) for thirds in (100, 200, 250)),
    *(Fraction(halves, 2) for halves in range(25, 200, 50)),
]
_ROUNDINGS = ("down", "nearest")
# A slip on the sheet can let an odd rule explain a row or two more than the true one.
_SLIPS = 2


class SheetHandicap(NamedTuple):
    name: str
    average: int
    handicap: int
    division: str = ""


class Candidate(NamedTuple):
    """`settings` are named as in `Rules`. `misses` has each unexplained row, and what it would get."""

    settings: dict[str, Any]
    explained: int
    misses: list[tuple[SheetHandicap, int]]


class Search(NamedTuple):
    """The best candidates, the plainest first, and how many rules in all fit as well as the first."""

    candidates: list[Candidate]
    ties: int


class _Fit(NamedTuple):
    explained: int
    percent: int | Fraction
    basis: int
    most: int | None
    rounding: str
    is_negative: bool

    @property
    def oddness(self) -> int:
        """How unlikely a league is to have chosen this rule, as most choose round figures."""
        figures = (self.percent, self.basis)
        odd = sum(0 if figure % 10 == 0 else 1 if figure % 5 == 0 or figure % 1 else 4 for figure in figures)
        return (
            odd
            + (self.percent > 100) * 4
            + (self.most is not None)
            + (self.rounding != "down")
            + (not 150 <= self.basis <= 250)
        )

    @property
    def own(self) -> dict[str, Any]:
        """The settings that a division can have of its own."""
        percent = SETTINGS["handicap_percent"].kind.to_json(self.percent)
        return {"handicap_percent": percent, "handicap_basis": self.basis, "handicap_max": self.most}


def find_handicap_rules(rows: Sequence[SheetHandicap], rules: Rules) -> Search:
    """`rules` give the other settings. Divisions are tried only if one rule does not fit."""
    fits = _fits(rows)
    best = [fit for fit in fits if fit.explained == fits[0].explained]
    offered = [
        *best[: MOST_OFFERED - 1],
        *(fit for fit in fits[len(best) :] if fit.oddness < best[0].oddness),
    ]
    found = [try_settings(rows, rules, _settings(fit, {}, rules)) for fit in offered[:MOST_OFFERED]]
    divisions = by_division(rows, lambda row: row.division)
    if found and found[0].misses and 1 < len(divisions) <= MAX_DIVISIONS:
        divided = [try_settings(rows, rules, each) for each in _by_division(divisions, rules)]
        most = max(each.explained for each in divided)
        if most > found[0].explained:
            better = [each for each in divided if each.explained == most]
            return Search([*better[: MOST_OFFERED - 1], found[0]], len(better))
    return Search(found, len(best))


def try_settings(rows: Sequence[SheetHandicap], rules: Rules, settings: dict[str, Any]) -> Candidate:
    tried = Rules.from_dict(rules.to_dict() | settings)
    given = [(row, handicap_for(tried.for_division(row.division), row.average)) for row in rows]
    misses = [(row, handicap) for row, handicap in given if handicap != row.handicap]
    return Candidate(settings, len(rows) - len(misses), misses)


def in_words(rules: Rules) -> str:
    """Such as `90% of 220, rounded down; Seniors: 100% of 230, at most 60`."""

    def sum_of(own: Rules) -> str:
        most = "" if own.handicap_max is None else f", at most {own.handicap_max}"
        return (
            f"{mixed_number(own.handicap_percent)}% of {own.handicap_basis}{most}"
            if own.handicap_percent
            else "scratch"
        )

    if not rules.has_handicaps:
        return "Scratch: no handicap"
    if rules.team_difference:
        return f"{mixed_number(rules.handicap_percent)}% of the difference between the teams"
    rounding = "down" if rules.handicap_rounding == "down" else "to the nearest pin"
    main = f"{sum_of(rules)}, rounded {rounding}" + ", with negative handicaps" * rules.handicap_negative
    return "; ".join(
        [main, *(f"{name}: {sum_of(rules.for_division(name))}" for name in rules.division_rules)]
    )


def _settings(fit: _Fit, divisions: dict[str, _Fit], rules: Rules) -> dict[str, Any]:
    """A division's other settings, such as its floor, stay as they are."""
    by_name = {
        name: {key: value for key, value in own.items() if key not in fit.own}
        for name, own in rules.division_rules.items()
    }
    for name, other in divisions.items():
        differences = {key: value for key, value in other.own.items() if value != fit.own[key]}
        # A division cannot go without the league's maximum, but it can have one that is never reached.
        by_name[name] = by_name.get(name, {}) | {
            key: MAX_SCORE if value is None else value for key, value in differences.items()
        }
    shared = {
        "handicap_rounding": fit.rounding,
        "handicap_negative": fit.is_negative,
        "handicap_mode": "individual",
    }
    scratch = {} if any(each.percent for each in (fit, *divisions.values())) else {"vacancy_handicap": None}
    return (
        fit.own | shared | scratch | {"division_rules": {name: own for name, own in by_name.items() if own}}
    )


def _by_division(divisions: dict[str, list[SheetHandicap]], rules: Rules) -> Iterator[dict[str, Any]]:
    """Each division's best rule, then each other that suits one as well. Rounding is the league's."""
    main = "" if "" in divisions else max(divisions, key=lambda name: len(divisions[name]))
    signs = _signs([row for rows in divisions.values() for row in rows])
    choices = []
    for rounding, is_negative in product(_ROUNDINGS, signs):
        fits = {name: _fits(rows, (rounding,), (is_negative,)) for name, rows in divisions.items()}
        first = {name: own[0] for name, own in fits.items()}
        choices.append(first)
        for name, own in fits.items():
            choices += [
                first | {name: fit} for fit in own[1:MOST_OFFERED] if fit.explained == own[0].explained
            ]
    for each in sorted(choices, key=lambda each: sum(fit.oddness for fit in each.values())):
        yield _settings(each[main], {name: fit for name, fit in each.items() if name != main}, rules)


def _signs(rows: Sequence[SheetHandicap]) -> tuple[bool, ...]:
    return (False, True) if any(row.handicap < 0 for row in rows) else (False,)


def _fits(
    rows: Sequence[SheetHandicap], roundings: Sequence[str] = _ROUNDINGS, signs: Sequence[bool] = ()
) -> Sequence[_Fit]:
    figures = tuple((row.average, row.handicap) for row in rows)
    return _fits_of(figures, tuple(roundings), tuple(signs or _signs(rows)))


@lru_cache(maxsize=16)  # Each step of a move asks again.
def _fits_of(
    rows: tuple[tuple[int, int], ...], roundings: tuple[str, ...], signs: tuple[bool, ...]
) -> Sequence[_Fit]:
    """Every rule that explains the most rows, or nearly, the best and plainest first.

    A handicap grows with the basis, so under one percent each row is explained by a run of bases.
    """
    pairs = Counter(rows)
    highest = sorted({handicap for _, handicap in rows if 0 < handicap <= MAX_SCORE})[-_SLIPS:]
    fits: list[_Fit] = []
    best = 1
    for rounding, is_negative in product(roundings, signs):
        for percent in _PERCENTS:
            if percent % 100 == 0 and rounding != roundings[0]:
                continue  # There is nothing to round.
            given = _handicaps_by_gap(percent, rounding, is_negative)
            unlimited = _explained_by_basis(pairs, given, None)
            for most in (None, *highest) if percent else (None,):
                counts = unlimited if most is None else _explained_by_basis(pairs, given, most)
                best = max(best, top := max(counts))
                if top < (enough := best - _SLIPS * (len(rows) > 10)):
                    continue
                fits += [
                    _Fit(count, percent, basis, most, rounding, is_negative)
                    for basis, count in enumerate(counts)
                    # A maximum is offered only where the sheet shows it at work.
                    if count >= enough and (most is None or count > unlimited[basis])
                    if percent or basis == SETTINGS["handicap_basis"].default
                ]
    fits = [fit for fit in fits if fit.explained >= best - _SLIPS]
    return sorted(fits, key=lambda fit: (-fit.explained, fit.oddness, abs(fit.percent - 90)))


@cache
def _handicaps_by_gap(percent: int | Fraction, rounding: str, is_negative: bool) -> list[int]:
    """For each gap between basis and average, from -MAX_SCORE up."""
    rules = Rules(handicap_percent=percent, handicap_rounding=rounding)
    above = [percent_of(rules, gap) for gap in range(MAX_SCORE + 1)]
    return [-pins * is_negative for pins in reversed(above[1:])] + above


def _explained_by_basis(pairs: Counter[tuple[int, int]], given: list[int], most: int | None) -> list[int]:
    steps = [0] * (MAX_SCORE + 2)
    for (average, handicap), rows in pairs.items():
        if most is None or handicap <= most:
            start = max(bisect_left(given, handicap) - MAX_SCORE + average, 0)
            stop = len(given) if handicap == most else bisect_right(given, handicap)
            stop = min(stop - MAX_SCORE + average, MAX_SCORE + 1)
            if start < stop:
                steps[start] += rows
                steps[stop] -= rows
    return list(accumulate(steps[:-1]))
