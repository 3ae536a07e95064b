"""Which specials a league can award, and why one goes to nobody."""

from collections.abc import Iterator
from typing import NamedTuple

from leagues.rules.divisions import UNDIVIDED, by_division, division_title
from leagues.rules.money.books import Books
from leagues.rules.money.facts import TEAM, Special
from leagues.rules.names import name_key
from leagues.rules.season.awards import AVERAGE, IMPROVED, POINTS, high_keys
from leagues.rules.season.replay import SeasonResult


class Unwon(NamedTuple):
    title: str
    amount: int
    why: str


def possible_specials(season: SeasonResult) -> list[Special]:
    """The lists that this league has: each for the whole league, then for each division."""
    rules = season.rulebook.last
    of_bowlers = _divisions([each.division for each in season.facts.registrations])
    of_teams = list(map(division_title, _divisions([each.division for each in season.facts.teams])))
    own = [
        *high_keys(rules, of_teams=False),
        AVERAGE,
        IMPROVED,
        *[POINTS] * rules.so_far.has_individual_points,
    ]
    specials = [Special(key, (), name) for key in own for name in ("", *of_bowlers)]
    if rules.team_size > 1:
        keys = high_keys(rules, of_teams=True)
        specials += [Special(TEAM + key, (), name) for key in keys for name in ("", *of_teams)]
    return specials


def why_unwinnable(season: SeasonResult, special: Special) -> str:
    """Empty if somebody could win it."""
    divisions = {name_key(each.division) for each in possible_specials(season) if each.award == special.award}
    if not divisions:
        return "This league has no such award"
    return "" if name_key(special.division) in divisions else f"Nobody is in the division {special.division}"


def unwon_specials(books: Books) -> Iterator[Unwon]:
    """Those with a place that nobody takes. Its money stays in the fund."""
    for special in () if books.payout.over or not books.week else books.money.prizes.specials:
        wins = [each.win for each in books.payout.specials if each.special is special]
        taken = max((win.place + win.level - 1 for win in wins), default=0)
        if amount := sum(special.amounts[taken:]):
            why = "Too few are on its award list" if wins else "Nobody is on its award list"
            yield Unwon(special.title, amount, why_unwinnable(books.season, special) or why)


def _divisions(of_members: list[str]) -> list[str]:
    names = list(by_division(of_members, str))
    return [name or UNDIVIDED for name in names] if any(names) else []
