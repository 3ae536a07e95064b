"""Who a sign-up's bowlers and team could be, and what it may change about how they are reached."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from leagues.rules.names import Likenesses, name_key, spaceless_key

MOST_WAITING = 200
MOST_RESERVES = 2


class Details(NamedTuple):
    email: str = ""
    phone: str = ""

    def __str__(self) -> str:
        return ", ".join(filter(None, self))


class Applicant(NamedTuple):
    """One bowler on a sign-up, as a visitor typed them. Nothing in it is verified."""

    name: str
    average: int | None = None
    email: str = ""
    phone: str = ""
    is_junior: bool = False
    asks_privacy: bool = False
    is_shared: bool = False

    @property
    def details(self) -> Details:
        return Details(self.email, self.phone)


class Known(NamedTuple):
    """One of the league's bowlers, as they are in this season or last were. `team` is by name."""

    player: int
    name: str
    team: str = ""
    season: str = ""
    details: Details = Details()
    team_now: int | None = None
    """The id of their team, if they are on one in this season."""
    is_recent: bool = True
    """They are in this season or the one before."""

    def __str__(self) -> str:
        return f"{self.name} ({self.team or 'substitute'}, {self.season})"


class Candidate(NamedTuple):
    known: Known
    signs: Sequence[str]
    is_sure: bool


class Matcher:
    def __init__(self, known: Sequence[Known]) -> None:
        self._known = known
        self._likenesses: Likenesses[Known] = Likenesses()
        for each in known:
            self._likenesses.add(each.name, each)

    def candidates(self, applicant: Applicant, team_name: str = "") -> list[Candidate]:
        """Who they could be, the likeliest first.

        A name alone is never sure. Nor is an address with a name that is only alike: families share both.
        """
        alike, found = set(self._likenesses.like(applicant.name)), []
        for known in self._known:
            is_namesake = spaceless_key(known.name) == spaceless_key(applicant.name)
            same_details = _same_details(applicant.details, known.details)
            if is_namesake or known in alike or same_details:
                name = ["the same name"] if is_namesake else ["a similar name"] * (known in alike)
                team = ["the same team"] * bool(team_name and name_key(team_name) == name_key(known.team))
                signs = [*name, *same_details, *team]
                found.append(Candidate(known, signs, is_sure=is_namesake and len(signs) > 1))
        return sorted(found, key=lambda each: (not each.is_sure, -len(each.signs)))


def the_sure_one(candidates: Sequence[Candidate]) -> Known | None:
    sure = [each.known for each in candidates if each.is_sure]
    return sure[0] if len(sure) == 1 else None


def possible_teams(name: str, teams: Mapping[int, str], candidates: Sequence[Candidate]) -> list[int]:
    """Which of the season's teams a sign-up could be: that of its name, or else those of its bowlers."""
    theirs = [each.known.team_now for each in candidates if each.known.team_now]
    return [team for team in teams if name_key(teams[team]) == name_key(name)] or list(dict.fromkeys(theirs))


def the_sure_team(name: str, teams: Mapping[int, str], candidates: Sequence[Candidate]) -> int | None:
    """A team is the same only if it has the same name and one of the same bowlers."""
    theirs = {each.known.team_now for each in candidates if each.is_sure}
    return next((team for team in teams if team in theirs and name_key(teams[team]) == name_key(name)), None)


def differs(typed: Details, stored: Details) -> bool:
    """Whether taking these details would change how someone is already reached."""
    return any(stored) and len(_same_details(typed, stored)) < sum(map(bool, typed))


def contact_values(applicant: Applicant, stored: Details, *, may_replace: bool) -> dict[str, str | bool]:
    """What to store of an applicant's details. Their agreeing to share covers only those that they gave."""
    typed = applicant.details
    is_change = differs(typed, stored)
    if not any(typed) or (is_change and not may_replace):
        return {}
    values: dict[str, str | bool] = {
        field: new
        for field, new, old in zip(Details._fields, typed, stored, strict=True)
        if new and (is_change or not old)
    }
    covers_all = all(new or not old for new, old in zip(typed, stored, strict=True))
    return values | ({"is_shared": applicant.is_shared} if covers_all or not applicant.is_shared else {})


def _same_details(one: Details, other: Details) -> list[str]:
    same_email = bool(one.email) and one.email.casefold() == other.email.casefold()
    same_phone = bool(one.phone) and re.sub(r"\D", "", one.phone) == re.sub(r"\D", "", other.phone)
    return ["the same email"] * same_email + ["the same phone"] * same_phone
