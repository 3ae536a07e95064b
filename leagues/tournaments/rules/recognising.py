"""Who the bowlers of new entries are. People are not their names, so whatever is unsure is asked."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from leagues.people.rules.contact_names import Names
from leagues.rules.names import Likenesses, name_words, spaceless_key
from leagues.tables.questions import Questions
from leagues.tournaments.rules.entering import NewBowler, NewEntry, entered_already, some_of
from leagues.tournaments.rules.facts import EventFacts
from leagues.tournaments.rules.league_averages import LeagueAverage, warning

NEW, YES, NO = "new", "yes", "no"
_MOST_CHOICES = 12


class KnownBowler(NamedTuple):
    """`where` says where the director knows them from. `average` is an entrant's."""

    player: int
    name: str
    where: str = ""
    is_entrant: bool = False
    average: int | None = None


class Reach(NamedTuple):
    """Whom one director may be offered, and how to find their league averages."""

    bowlers: Sequence[KnownBowler]
    averages_of: Callable[[Collection[int]], Mapping[int, LeagueAverage]]


class Recognised:
    """`entries` with their players and averages. If it `trusts_names`, an entrant's own needs no question."""

    def __init__(
        self, entries: Sequence[NewEntry], reach: Reach, questions: Questions, *, trusts_names: bool = True
    ) -> None:
        self._questions, self._trusts_names = questions, trusts_names
        self._known = {each.player: each for each in reach.bowlers}
        self._events: defaultdict[NewBowler, set[str]] = defaultdict(set)
        for entry in entries:
            for bowler in entry.bowlers:
                self._events[bowler].add(entry.event)
        typed = sorted(self._events, key=lambda each: (each.row, each.seat))
        firsts = self._first_mentions(typed)
        people = [each for each in typed if firsts[each] == each]
        self._candidates = self._find(people)
        self._averages = reach.averages_of({it.player for own in self._candidates.values() for it in own})
        self._times = Counter(spaceless_key(each.name) for each in people)
        given = {firsts[each]: each.average for each in reversed(typed) if each.average is not None}
        self._warnings: list[str] = []
        found = {each: self._who(each, given.get(each), at) for at, each in enumerate(people, 1)}
        self.entries = [
            entry._replace(bowlers=[found[firsts[bowler]] for bowler in entry.bowlers]) for entry in entries
        ]
        self.warnings = list(dict.fromkeys(filter(None, self._warnings)))

    def _first_mentions(self, typed: Sequence[NewBowler]) -> dict[NewBowler, NewBowler]:
        """For each, where that person is first named."""
        firsts, alike = {}, Likenesses[NewBowler]()
        named: defaultdict[str, list[NewBowler]] = defaultdict(list)
        events: dict[NewBowler, set[str]] = {}
        for bowler in typed:
            own, same = self._events[bowler], named[spaceless_key(bowler.name)]
            earlier = same or [each for each in alike.like(bowler.name) if events[each].isdisjoint(own)]
            if len(same) == 1 and events[same[0]].isdisjoint(own) and _agree(same[0].average, bowler.average):
                first = same[0]
            else:
                first = self._ask_which(bowler, earlier[:_MOST_CHOICES]) if earlier else bowler
            firsts[bowler] = first
            events.setdefault(first, set()).update(own)
            if first is bowler:
                same.append(bowler)
                alike.add(bowler.name, bowler)
        return firsts

    def _ask_which(self, bowler: NewBowler, earlier: Sequence[NewBowler]) -> NewBowler:
        by_place = {f"{each.row}.{each.seat}": each for each in earlier}
        choices = {
            place: f"The same as {each.name}" + (f" in row {each.row}" if each.row else "")
            for place, each in by_place.items()
        }
        key, text = f"twice {bowler.row}.{bowler.seat} {bowler.name}", _at(bowler, f"who is {bowler.name}?")
        return by_place.get(self._questions.ask(key, text, choices | {NEW: "Someone else"}), bowler)

    def _find(self, people: Sequence[NewBowler]) -> dict[NewBowler, list[KnownBowler]]:
        """Someone whose very name is in the list is not offered for a name that is only like theirs."""
        keys = {spaceless_key(each.name) for each in people}
        words = {word for each in people for word in name_words(each.name)}
        entrants, others = {}, {}
        for player, known in self._known.items():
            if known.is_entrant:
                entrants[player] = known.name
            elif not words.isdisjoint(name_words(known.name)):
                others[player] = known.name
        groups = Names(entrants), Names(others)
        return {
            bowler: [
                known
                for names in groups
                for known in map(self._known.__getitem__, names.find([bowler.name])[0])
                if _is_named(known, bowler) or spaceless_key(known.name) not in keys
            ][:_MOST_CHOICES]
            for bowler in people
        }

    def _who(self, typed: NewBowler, average: int | None, number: int) -> NewBowler:
        bowler, candidates = typed._replace(average=average), self._candidates[typed]
        is_alone = self._times[spaceless_key(typed.name)] == 1
        known = self._chosen(bowler, candidates, is_alone=is_alone) if candidates else None
        if not known:
            return bowler._replace(namesake=number if candidates or not is_alone else 0)
        bowler = bowler._replace(name=known.name, player=known.player)
        if known.average is not None:
            if not _agree(known.average, average):
                self._warnings.append(f"{known.name} keeps their average of {known.average}, not {average}.")
            return bowler._replace(average=known.average)
        league = self._averages.get(known.player)
        self._warnings.append(warning(known.name, average, league))
        if league and (average == league.average or (average is None and self._takes_league_averages())):
            return bowler._replace(average=league.average, average_source=league.source)
        return bowler

    def _chosen(
        self, bowler: NewBowler, candidates: Sequence[KnownBowler], *, is_alone: bool
    ) -> KnownBowler | None:
        same = [each for each in candidates if _is_named(each, bowler)]
        same = [each for each in same if each.is_entrant] or same
        likely = same[0] if is_alone and len(same) == 1 and _agree(same[0].average, bowler.average) else None
        if likely and likely.is_entrant and self._trusts_names:
            return likely
        by_id = {str(each.player): each for each in candidates}
        choices = {player: self._described(each) for player, each in by_id.items()} | {NEW: "Someone new"}
        # An answer is only about those who were offered.
        offer = [(each.player, each.is_entrant) for each in candidates]
        key = f"who {bowler.row}.{bowler.seat} {bowler.name} {offer}"
        text, usual = _at(bowler, f"who is {bowler.name}?"), str(likely.player) if likely else ""
        return by_id.get(self._questions.ask(key, text, choices, usual))

    def _described(self, known: KnownBowler) -> str:
        if known.is_entrant:
            return f"{known.name}, {known.where}" + (f", at {known.average}" if known.average else "")
        league = self._averages.get(known.player)
        return f"{known.name}, average {league}" if league else f"{known.name} ({known.where})"

    def _takes_league_averages(self) -> bool:
        choices = {YES: "Use their league average", NO: "Leave it empty, for no handicap"}
        return self._questions.ask("league averages", "Where no average is given", choices, YES) == YES


def without_repeats(
    events: Sequence[EventFacts], entries: Sequence[NewEntry], questions: Questions
) -> list[NewEntry]:
    """Those that are entered already stay only if the director says that they are re-entries."""
    marked = [
        entry._replace(is_re_entry=is_repeat)
        for entry, is_repeat in zip(entries, entered_already(events, entries), strict=True)
    ]
    if not (repeats := [entry for entry in marked if entry.is_re_entry]):
        return marked
    titles = list(dict.fromkeys(entry.title for entry in repeats))
    key = f"repeats {titles} {sum(len(event.entries) for event in events)}"
    choices = {NO: "Leave them out", YES: "Enter them again, with another fee"}
    answer = questions.ask(key, f"Entered already: {some_of(titles)}", choices, NO)
    return [entry for entry in marked if answer == YES or not entry.is_re_entry]


def _is_named(known: KnownBowler, bowler: NewBowler) -> bool:
    return spaceless_key(known.name) == spaceless_key(bowler.name)


def _agree(one: int | None, other: int | None) -> bool:
    return one is None or other is None or one == other


def _at(bowler: NewBowler, text: str) -> str:
    return f"Row {bowler.row}: {text}" if bowler.row else text
