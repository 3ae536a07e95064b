"""Which stored player each name in a file is. A doubt becomes a question, never a guess."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from functools import cached_property
from types import MappingProxyType
from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet

from leagues.exchange.spreadsheets import Person
from leagues.models import Player
from leagues.rules.names import Likenesses, name_words, spaceless_key

NEW, SKIP = "new", "skip"
_MOST_CANDIDATES = 8
_IDS_PER_QUERY = 5000
_LEAST_LIKENESS = 0.7


class Known(NamedTuple):
    id: int
    uid: UUID
    name: str


class Naming(NamedTuple):
    """Who a name in the file is.

    `answer` is a player, NEW or SKIP, or None while the user has still to choose.
    """

    person: Person
    answer: Known | str | None
    candidates: Sequence[Known] = ()
    keeps_uid: bool = False
    """A new player gets the file's id, unless someone out of the importer's reach has it."""
    is_chosen: bool = False
    """The user gave this answer, now or at an earlier import."""


class Roster:
    """The players that an import may match.

    `preferred` gives the team name of each of a season's own, by id. They win among namesakes.
    """

    def __init__(
        self, players: QuerySet[Player], preferred: Mapping[int, str | None] = MappingProxyType({})
    ) -> None:
        rows = players.filter(is_guest=False, merged_into=None).order_by("pk")
        self.by_id = {row["id"]: Known(**row) for row in rows.values(*Known._fields)}
        self._players, self._preferred = players, preferred
        self._by_name = defaultdict(list)
        for player in self.by_id.values():
            self._by_name[spaceless_key(player.name)].append(player)
        # A file goes on using the spelling of a duplicate who has been merged.
        self._by_former_name: defaultdict[str, dict[int, Known]] = defaultdict(dict)
        for name, kept in Player.objects.filter(merged_into__in=rows).values_list("name", "merged_into"):
            if kept and kept in self.by_id:
                self._by_former_name[spaceless_key(name)][kept] = self.by_id[kept]

    def named(self, name: str) -> list[Known]:
        key = spaceless_key(name)
        namesakes = self._by_name.get(key) or list(self._by_former_name.get(key, {}).values())
        return [player for player in namesakes if player.id in self._preferred] or namesakes

    def on_team(self, name: str, team: str) -> list[Known]:
        key = spaceless_key(team)
        return [each for each in self.named(name) if spaceless_key(self._preferred.get(each.id) or "") == key]

    def with_uids(self, uids: Sequence[UUID]) -> dict[UUID, Known | None]:
        """Each id that is in use, with the player it leads to, or None if they are out of reach."""
        found: dict[UUID, Known | None] = {}
        for start in range(0, len(uids), _IDS_PER_QUERY):
            some = uids[start : start + _IDS_PER_QUERY]
            guests = self._players.filter(uid__in=some, is_guest=True).values(*Known._fields)
            rows = Player.objects.filter(uid__in=some).values_list("uid", "pk", "merged_into")
            found |= {uid: self.by_id.get(merged_into or pk) for uid, pk, merged_into in rows}
            found |= {row["uid"]: Known(**row) for row in guests}
        return found

    def resembling(self, name: str) -> list[Known]:
        alike = self._likenesses.like(name)
        # In a season, a new bowler would take a regular's place and handicap, so less is enough to ask.
        own = name_words(name)
        namesakes = self._first_names.like(" ".join(own[:1]))
        alike += [it for it, words in self._own_words.items() if _may_be_one(own, words, it in namesakes)]
        return sorted(set(alike), key=lambda player: (player.id not in self._preferred, player.id))

    @cached_property
    def _own_words(self) -> dict[Known, list[str]]:
        return {it: name_words(it.name) for it in self.by_id.values() if it.id in self._preferred}

    @cached_property
    def _first_names(self) -> Likenesses[Known]:
        index = Likenesses[Known]()
        for player, words in self._own_words.items():
            index.add(" ".join(words[:1]), player)
        return index

    @cached_property
    def _likenesses(self) -> Likenesses[Known]:
        index = Likenesses[Known]()
        for player in self.by_id.values():
            index.add(player.name, player)
        return index


def _may_be_one(one: Sequence[str], other: Sequence[str], has_like_first_name: bool) -> bool:
    """Whether two names have one last name, or begin alike and have last names that are alike or missing."""
    if len(one) < 2 or len(other) < 2:
        return has_like_first_name or (bool(one and other) and one[0][:2] == other[0][:2])
    if one[-1].isdigit() or one[-1] == other[-1]:
        return not one[-1].isdigit()
    short, long = sorted(("".join(one[1:]), "".join(other[1:])), key=len)
    is_part = long.startswith(short) or long.endswith(short)
    return has_like_first_name and (is_part or SequenceMatcher(None, short, long).ratio() >= _LEAST_LIKENESS)


def match_names(
    people: Iterable[Person],
    roster: Roster,
    answers: Mapping[str, int | str],
    *,
    may_create: bool,
    remembered: Mapping[str, UUID],
) -> dict[str, Naming]:
    """Who each person in the file is, by Person.key. So are `answers`: a player's id, NEW or SKIP."""
    people = list(people)
    by_uid = roster.with_uids([person.uid for person in people if person.uid])
    identified = {player.id for player in by_uid.values() if player}
    certain: dict[str, Known] = {}
    for person in people:
        namesakes = [player for player in roster.named(person.name) if player.id not in identified]
        if person.uid and (player := by_uid.get(person.uid)):
            certain[person.key] = player
        elif person.team and len(on_team := roster.on_team(person.name, person.team)) == 1:
            certain[person.key] = on_team[0]
        # An id that is new here may belong to a namesake, so it does not match by name alone.
        elif len(namesakes) == 1 and (person.uid is None or person.uid in by_uid or not may_create):
            certain[person.key] = namesakes[0]
    before = roster.with_uids([remembered[it.key] for it in people if it.key in remembered])
    taken = {player.id for player in certain.values()}

    namings = {}
    for person in people:
        answer: Known | str | None = certain.get(person.key)
        candidates = [certain[person.key]] if answer else []
        if not answer and not person.is_guest:
            alike = roster.named(person.name) or roster.resembling(person.name)
            is_exact = person.uid is None and bool(roster.named(person.name))
            candidates = [each for each in alike if is_exact or each.id not in taken][:_MOST_CANDIDATES]
        if not candidates and may_create:
            answer = NEW
        chosen = answers.get(person.key)
        earlier = before.get(remembered[person.key]) if person.key in remembered else None
        # An earlier answer gives way to a bowler who has since come to bear the very name.
        if chosen is None and earlier and person.key not in certain and not roster.named(person.name)[1:]:
            chosen = earlier.id
        if isinstance(chosen, int):
            answer = roster.by_id.get(chosen, answer)
        elif chosen == SKIP or (chosen == NEW and may_create):
            answer = chosen
        namings[person.key] = Naming(person, answer, candidates, person.uid not in by_uid, chosen is not None)
    return namings
