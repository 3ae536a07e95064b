"""A season's bowlers, with how to reach each. Only the league's secretaries may see all of this."""

from collections.abc import Iterable
from typing import NamedTuple

from leagues.core.queries.contacts import captains_of
from leagues.models import Contact, League, Player, Season, Team
from leagues.rules.searching import is_found, search_words


class Person(NamedTuple):
    """`contact` is unsaved for someone who has none."""

    player: Player
    contact: Contact
    team: Team | None = None
    is_captain: bool = False
    is_shut_out: bool = False

    @property
    def why_unreached(self) -> str:
        if self.is_shut_out:
            return "access revoked"
        if not self.contact.email:
            return "no address"
        return "stopped their mail" if self.contact.unsubscribed_at else ""


class Group(NamedTuple):
    """A team, or with None the substitutes."""

    team: Team | None
    people: list[Person]

    @property
    def key(self) -> str:
        return str(self.team.pk) if self.team else "substitutes"

    @property
    def title(self) -> str:
        return self.team.name if self.team else "Substitutes"


def contacts_of(league: League, players: Iterable[Player]) -> list[Person]:
    players = list(players)
    stored = {each.player_id: each for each in league.contacts.filter(player__in=players)}
    return [Person(each, stored.get(each.pk) or Contact(league=league, player=each)) for each in players]


def people_of(season: Season) -> list[Person]:
    """By team and roster, and then the substitutes by name."""
    rows = list(season.registrations.select_related("player", "team"))
    rows.sort(key=lambda row: (0, row.team.number) if row.team else (1, row.player.name.casefold()))
    captains = set(captains_of(season).values())
    shut_out = set(season.league.shut_out.values_list("pk", flat=True))
    return [
        person._replace(
            team=row.team,
            is_captain=row.player_id in captains,
            is_shut_out=row.player.account_id in shut_out,
        )
        for row, person in zip(rows, contacts_of(season.league, (row.player for row in rows)), strict=True)
    ]


def found_by(typed: str, people: Iterable[Person]) -> list[Person]:
    """Those whose name or team a search finds. An empty one finds everyone."""
    words = search_words(typed)
    return [each for each in people if is_found(words, f"{each.player.name} {each.team or ''}")]


def in_groups(people: Iterable[Person]) -> list[Group]:
    groups: dict[Team | None, list[Person]] = {}
    for person in people:
        groups.setdefault(person.team, []).append(person)
    return [Group(*each) for each in groups.items()]


def shared_with_captains(team: Team) -> list[Group]:
    """Those who agree that captains see their details: this team's, the substitutes, and then the rest."""
    sharing = (
        person
        for person in people_of(team.season)
        if person.contact.is_shared
        and not person.is_shut_out
        and (person.contact.email or person.contact.phone)
    )
    return sorted(in_groups(sharing), key=lambda group: (group.team != team, group.team is not None))
