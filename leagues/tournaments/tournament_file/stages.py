"""A file's stages. An entry lists only the games that it bowled, so a stage is played out to number them."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from leagues.exchange.season_file.faults import Place, shown
from leagues.rules.wording.phrases import listed
from leagues.tournaments.rules.bouts import Bout, StageScores
from leagues.tournaments.rules.events import EventResult, event_result
from leagues.tournaments.rules.facts import BLOCK, MAX_EVENT_GAMES, MISSED, Cell, EventFacts, StageFacts
from leagues.tournaments.rules.rankings import Cut
from leagues.tournaments.rules.stages import StageResult, last_number, play_stage
from leagues.tournaments.tournament_file import schema
from leagues.tournaments.tournament_file.games import ReadGame

_MOST_NUMBER = 1000
Numbered = dict[str, dict[int, ReadGame]]


def bare_stage(given: schema.Stage) -> StageFacts:
    """With no games yet. A block that does not say how many it has, has as many as its longest list."""
    longest = max((len(own) for own in given.games.values() if isinstance(own, list)), default=1)
    return StageFacts(
        game_count=given.game_count or (min(max(longest, 1), MAX_EVENT_GAMES) if given.kind == BLOCK else 1),
        roll_off_winners=[[each.game, each.entry] for each in given.roll_off_winners],
        **given.model_dump(exclude={"game_count", "roll_off_winners", "games", "closed"}),
    )


class StageReader:
    """Reads the games of an event's last stage. The event has no faults, and nor have its earlier stages."""

    def __init__(self, event: EventFacts, handicaps: Mapping[int, int], place: Place) -> None:
        self.event, self.handicaps, self.place = event, handicaps, place
        self.stage = event.stages[-1]
        self.numbered: Numbered = {}
        self.waiting: dict[str, deque[ReadGame]] = {}

    def read(
        self, given: schema.Stage, read_one: Callable[[Any, str, Place], ReadGame]
    ) -> tuple[StageFacts, Numbered]:
        """`read_one` is given a game, its entry's id and its place."""
        codes, faults_before = {entry.code for entry in self.event.entries}, len(self.place.faults)
        for key in ("roll_off", "position_order"):
            for index, code in enumerate(getattr(given, key)):
                if code not in codes:
                    (self.place / key / index).fault(f"no entry {shown(code)}")
        for code, own in given.games.items():
            if code in codes:
                self._take(code, own, read_one)
            else:
                (self.place / "games" / code).fault(f"no entry {shown(code)}")
        bowled = {code for code, own in self.waiting.items() if not all(game.is_empty for game in own)}
        bowled |= {
            code for code, own in self.numbered.items() if not all(each.is_empty for each in own.values())
        }
        if bowled and len(self.place.faults) == faults_before:
            self._seed(bowled)
        if bowled and len(self.place.faults) == faults_before:
            self._play_out(is_closed=self.event.is_closed if given.closed is None else given.closed)
        return self.stage, self.numbered

    def _take(self, code: str, own: Any, read_one: Callable[[Any, str, Place], ReadGame]) -> None:
        place = self.place / "games" / code
        if isinstance(own, list) and len(own) <= _MOST_NUMBER:
            games = [read_one(each, code, place / index) for index, each in enumerate(own)]
            if not self.stage.is_bouts and (
                self.stage.kind == BLOCK or len(games) == last_number(self.stage)
            ):
                self.numbered[code] = dict(enumerate(games, 1))
            else:
                self.waiting[code] = deque(games)
        elif isinstance(own, dict) and all(_is_number(key) for key in own):
            self.numbered[code] = {int(key): read_one(each, code, place / key) for key, each in own.items()}
        else:
            place.expected("a list of games, or an object of them by their numbers", own)

    def _result(self) -> EventResult:
        return event_result(self.event._replace(stages=[*self.event.stages[:-1], self.stage]), self.handicaps)

    def _seed(self, bowled: set[str]) -> None:
        cuts = [] if self.stage.seeds else [division.stages[-1].cut for division in self._result().divisions]
        for cut in cuts:
            if cut is None:
                self.place.fault("it has games, but the stage before it has none")
                return
            if cut.needs_roll_off and not (cut := self._rolled_off(cut, bowled)):
                return
            self.stage = self.stage._replace(seeds=[*self.stage.seeds, *cut.due])
        for code in sorted(bowled.difference(self.stage.seeds)):
            (self.place / "games" / code).fault(
                f"entry {shown(code)} is not among the {self.stage.keep} who go on"
            )

    def _rolled_off(self, cut: Cut, bowled: set[str]) -> Cut | None:
        """Those who bowl on have won the roll-off. The order of several matters to all but a block."""
        clear = [code for code in cut.due if code not in cut.level]
        order = sorted(cut.level, key=lambda code: code not in bowled)
        won = [code for code in order if code in bowled]
        if len(clear) + len(won) == len(cut.due) and (len(won) == 1 or self.stage.kind == BLOCK):
            others = [code for code in self.stage.roll_off if code not in order]
            if bowled.issuperset(set(self.stage.roll_off[:1]).intersection(order)):
                self.stage = self.stage._replace(roll_off=[*others, *order])
                return Cut([*clear, *won], order)
        level = listed([shown(code) for code in cut.level])
        (self.place / "roll_off").fault(f"{level} are level for the last place kept: list them, best first")
        return None

    def _play_out(self, *, is_closed: bool) -> None:
        event = self._result()
        handicaps = {code: entry.handicap for code, entry in event.entries.items()}
        withdrawn = {code for code, entry in event.entries.items() if entry.facts.is_withdrawn}
        position_order: list[str] = []
        for division in event.divisions:
            while True:
                self.stage = self.stage._replace(games=self._cells())
                now = play_stage(StageScores(self.stage, handicaps, withdrawn), division.stages[-1].before)
                if not (self._fill(now, is_closed=is_closed) or self._settle_ties(now)):
                    break
            position_order += [
                code for each in now.rounds[-1:] for bout in each.bouts for code in bout.entries if code
            ]
        if self.stage.position_round and not self.stage.position_order:
            self.stage = self.stage._replace(position_order=position_order)
        for code, left in self.waiting.items():
            if not all(game.is_empty for game in left):
                (self.place / "games" / code).fault("it has more games than the results let it bowl")

    def _cells(self) -> dict[str, dict[int, Cell]]:
        cells = {
            code: {number: game.cell for number, game in own.items() if not game.is_empty}
            for code, own in self.numbered.items()
        }
        return {code: own for code, own in cells.items() if own}

    def _fill(self, now: StageResult, *, is_closed: bool) -> bool:
        """Give each game that is due the next in its entry's list. Returns whether that changed anything."""
        is_changed = False
        due = sorted(now.open_games)
        for code, number in due:
            own = self.numbered.setdefault(code, {})
            if number not in own and self.waiting.get(code):
                own[number], is_changed = self.waiting[code].popleft(), True
        # A round that nobody lists is still to be bowled.
        listed_rounds = {number for own in self.numbered.values() for number in own}
        for code, number in due:
            own = self.numbered[code]
            is_null = (
                own[number].is_empty if number in own else not self.stage.is_bouts and number in listed_rounds
            )
            if is_null and is_closed:
                own[number], is_changed = ReadGame(MISSED), True
        return is_changed

    def _settle_ties(self, now: StageResult) -> bool:
        tied = [
            bout for each in now.rounds for bout in each.bouts if self.stage.is_bouts and bout.awaits_roll_off
        ]
        winners = [
            [bout.games[-1].number, winner] for bout in tied if (winner := self._tie_winner(bout, now))
        ]
        new = [each for each in winners if each not in self.stage.roll_off_winners]
        self.stage = self.stage._replace(roll_off_winners=[*self.stage.roll_off_winners, *new])
        return bool(new)

    def _tie_winner(self, bout: Bout, now: StageResult) -> str | None:
        """Whoever alone bowls on has won the roll-off, or else the first in a `roll_off` for no cut."""
        bowls_on = [code for code in bout.entries if code and self.waiting.get(code)]
        if len(bowls_on) == 1:
            return bowls_on[0]
        is_for_cut = now.cut and now.cut.level
        ordered = [code for code in self.stage.roll_off if code in bout.entries]
        return ordered[0] if len(ordered) == 2 and not is_for_cut else None


def _is_number(key: str) -> bool:
    return key.isascii() and key.isdigit() and len(key) < len(str(_MOST_NUMBER)) and key[0] != "0"


def as_lists(stage: StageFacts, results: Sequence[StageResult]) -> dict[str, list[int]] | None:
    """The numbers of each entry's games, if lists of those would be read back as they are stored."""
    if not stage.is_bouts:
        return {code: list(range(1, last_number(stage) + 1)) for code in stage.games}
    bouts = [bout for each in results for one in each.rounds for bout in one.bouts]
    due: dict[str | None, list[int]] = {}
    for bout in bouts:
        for code in bout.entries:
            due.setdefault(code, []).extend(game.number for game in bout.games)
    numbers = {code: sorted(own) for code, own in stage.games.items()}
    is_plain = all(bout.goes_on == bout.winner for bout in bouts) and all(
        own == due.get(code, [])[: len(own)] for code, own in numbers.items()
    )
    return numbers if is_plain else None
