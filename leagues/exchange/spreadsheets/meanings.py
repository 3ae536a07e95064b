"""What a row's scores mean: a letter before one, or a column that says absent, pacer or with handicap."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from leagues.exchange.spreadsheets.cells import is_unworked
from leagues.exchange.spreadsheets.findings import Findings, Scores, some_of
from leagues.exchange.spreadsheets.layout import Layout
from leagues.exchange.spreadsheets.marks import marks_of_equal_games
from leagues.exchange.spreadsheets.people import uid_in
from leagues.exchange.spreadsheets.side_columns import NO, YES
from leagues.exchange.spreadsheets.values import Score
from leagues.rules.facts import ABSENT, AWAY, BOWLED, DUMMY, EXTRA, FRAMES, INJURED, PACER, PARTIAL, VACANT
from leagues.rules.names import fold
from leagues.rules.settings import MAX_SCORE
from leagues.tables.faults import BadCell, Place
from leagues.tables.figures import is_blank, number_in
from leagues.tables.rows import Row
from scoring.errors import quoted

SKIP = "skip"
MEANINGS = {
    BOWLED: "A bowled game",
    ABSENT: "An absence",
    VACANT: "A vacancy",
    DUMMY: "A dummy: a vacancy with no handicap",
    EXTRA: "An extra score: in the average, but not the team’s total",
    PACER: "A pacer’s: in no average",
    INJURED: "An injured bowler’s: only in the team’s total",
    SKIP: "No game: leave it out",
}
_SUBSTITUTE, _REGULAR, _WITH_HANDICAP = "substitute", "regular", "with-handicap"
_WORDS = {
    word: meaning
    for meaning, words in {
        ABSENT: "absent absentee absence abs blind blindscore absentscore noshow didnotbowl abwesend ausente",
        VACANT: "vacant vacancy vac",
        DUMMY: "dummy",
        EXTRA: "extrascore",
        PACER: "pacer",
        INJURED: "injured",
        _SUBSTITUTE: "sub substitute subbed",
        _WITH_HANDICAP: "withhandicap withhdcp includeshandicap inclhandicap inclhdcp handicapincluded",
        BOWLED: "bowled played present attended regular normal active ok actual scratch league practice open "
        "tournament casual final complete completed finished official confirmed member prebowl prebowled "
        "makeup won lost win loss tie paid unpaid",
    }.items()
    for word in words.split()
}
_FLAGS = {
    "absent": ABSENT,
    "vacant": VACANT,
    "pacer": PACER,
    "dummy": DUMMY,
    "injured": INJURED,
    "handicapped": _WITH_HANDICAP,
    "substitute": _SUBSTITUTE,
    "with-handicap": _WITH_HANDICAP,
}
_ROLE = re.compile(rf"(status|remarks|present|{'|'.join(_FLAGS)})(?:-(\d))?")
_ALARMING = re.compile(
    r"\b(?:absent|absentee|blind|pacer|vacant|vacancy|did not bowl|no.show)\b", re.IGNORECASE
)
_FRAMES_BOWLED = re.compile(r"(\d\d?) ?(?:-|–|to) ?(\d\d?)")
_UNNAMED = "unnamed"
_SAYS_WITH_HANDICAP = re.compile(r"\b(?:with|incl\w*\.?|plus) h(?:andi)?d?ca?p", re.IGNORECASE)
_TAG = r"(?P<tag>absent|abs|blind|pacer|sub|substitute)\.?"
_TAGGED_NAMES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?P<name>.+?)(?: ?[(\[]| [-–] ){_TAG}[)\]]?",
        rf"[(\[]?{_TAG}(?: ?[:()\]] ?| [-–] )(?P<name>[^\W\d].*?)\)?",
        # With no sign to set it apart, it could be a last name, unless the name is whole without it.
        rf"(?P<name>\S+ .+) {_TAG}",
        r"(?-i:(?P<tag>ABSENT|BLIND|SUB) (?P<name>[A-Z][a-z]\S* .+))",
    )
]


class _Column(NamedTuple):
    """`game` is the number of the one game that it speaks of, if not of the whole row."""

    at: int
    role: str
    game: int | None = None


class Meanings:
    def __init__(
        self, layout: Layout, rows: Sequence[Row], titles: Sequence[Row], findings: Findings
    ) -> None:
        self._layout, self._findings, self._ask = layout, findings, findings.questions.ask
        self._columns = [
            _Column(at, found[1], int(found[2]) if found[2] else None)
            for at, role in enumerate(layout.roles)
            if (found := _ROLE.fullmatch(role))
        ]
        self._marks = marks_of_equal_games(layout, rows)
        # Any other column may say `blind` of a score, or only of an opponent.
        alarming = [
            at for at in layout.unclaimed if any(map(_ALARMING.search, {row.cell(at) for row in rows}))
        ]
        unnamed = {*alarming, *self._marks} - {column.at for column in self._columns}
        self._columns += [_Column(at, _UNNAMED) for at in sorted(unnamed)]
        self._has_partial_games = "frames-bowled" in layout.at
        is_hinted = any(_SAYS_WITH_HANDICAP.search(cell) for title in titles for cell in title.cells)
        self._of_every_score = [_WITH_HANDICAP] * (layout.includes_handicap or is_hinted)

    def absence_in(self, row: Row) -> bool:
        """Whether a row that has no scores says that its bowler was absent."""
        whole_row = (column for column in self._columns if column.game is None)
        return any(self._stated(column, row.cell(column.at)) == ABSENT for column in whole_row)

    def stand_in(self, row: Row, place: Place, name: str) -> tuple[str, str]:
        """Who bowled a row's games, and the regular whose place they took, if the row names one."""
        for column in (column for column in self._columns if column.role == "substitute"):
            cell, heading = row.cell(column.at), self._layout.name_of(column.at)
            if not is_blank(cell) and cell.lower() not in YES | NO and not self._stated(column, cell):
                choices = {"for": "Whom the row’s bowler stood in for", "bowled": "Who bowled these games"}
                text = f"{place}: the column {quoted(heading)} holds {quoted(cell)}. What is that?"
                is_regular = (
                    "for" in heading.lower() or self._ask(f"column:{heading}", text, choices) != "bowled"
                )
                return (name, cell) if is_regular else (cell, name)
        return name, ""

    def apply(self, row: Row, place: Place, scores: Scores, tag: str = "") -> Scores:
        """The row's scores as the file means them. One that is in doubt is left out. Raises BadCell."""
        meant: Scores = []
        for number, score in scores:
            meanings = [self._of_letter(score, place)] if score.letter else []
            meanings += self._of_every_score + [tag] * bool(tag)
            for column in self._columns:
                cell = row.cell(column.at)
                is_lost = is_unworked(cell) and column.role != "substitute"
                if column.game in (None, number) and (
                    not is_blank(cell) or is_lost or self._is_mark(column, cell)
                ):
                    meanings.append(self._of_cell(column, cell, place, scores))
            is_plain = not (meanings or self._has_partial_games)
            if each := score if is_plain else self._changed(score, meanings, row, place):
                meant.append((number, each))
        return meant

    def _of_cell(self, column: _Column, cell: str, place: Place, scores: Scores) -> str:
        meaning = self._stated(column, cell) or self._asked(column, cell, place)
        bowled = {score.total for _, score in scores if score.status == BOWLED}
        if meaning == ABSENT and column.game is None and len(bowled - {0}) > 1:
            text = f"{place} is marked absent, but its games are not all the same. What are they?"
            hint = "If only some are absent scores, write an a or a b before those."
            return self._ask(
                "marked-absent", text, {each: MEANINGS[each] for each in (ABSENT, BOWLED)}, hint=hint
            )
        return meaning

    def _changed(self, score: Score, meanings: Sequence[str], row: Row, place: Place) -> Score | None:
        if SKIP in meanings or "" in meanings:
            self._findings.remarks["Scores left out for what is written with them"] += SKIP in meanings
            return None
        for meaning in meanings:
            if meaning in (_SUBSTITUTE, _REGULAR):
                score = score._replace(is_substitute=meaning == _SUBSTITUTE)
            elif meaning in MEANINGS and score.status == BOWLED:
                score = score.as_status(meaning)
        if score.status == BOWLED and (frames := row.cell(self._layout.at.get("frames-bowled"))):
            score = _partial(score, frames)
        if _WITH_HANDICAP in meanings and score.status not in AWAY:
            handicap = number_in(row.cell(self._layout.at.get("handicap")))
            return self.scratch(score, None if handicap is None else float(handicap), place)
        return score

    def scratch(self, score: Score, handicap: float | None, place: Place) -> Score | None:
        """A score that is said to have handicap in it, as the user says to take it."""
        choices = {"subtract": "Take the handicap off each game"} if "handicap" in self._layout.at else {}
        choices |= {"scratch": "They are scratch, as written", SKIP: "Leave those games out"}
        text = f"{place}: the scores seem to include handicap, but averages need scratch scores."
        answer = self._ask("handicap", text, choices)
        if answer != "subtract":
            return score if answer == "scratch" else None
        total = (score.total or 0) - (handicap or 0)
        if handicap is None or total % 1 or not 0 <= total <= MAX_SCORE:
            raise BadCell(
                f"the handicap cannot be taken off {score.total}: give it as a whole number of pins"
            )
        return score._replace(total=int(total))

    def _of_letter(self, score: Score, place: Place) -> str:
        text = f"{place}: what does the {quoted(score.letter)} with the score {score.total} mean?"
        return self._ask(f"letter:{score.letter}", text, MEANINGS)

    def _stated(self, column: _Column, cell: str) -> str:
        """What a cell plainly says, or nothing."""
        if column.role == _UNNAMED:
            return ""
        if column.role not in ("status", "remarks") and cell.lower() in YES | NO:
            if column.role == "present":
                return BOWLED if cell.lower() in YES else ABSENT
            if cell.lower() in YES:
                return _FLAGS[column.role]
            return _REGULAR if column.role == "substitute" else BOWLED
        meaning = _WORDS.get(re.sub(r"\W", "", fold(cell)), "")
        # In a remark, `injured` is only news.
        return "" if column.role == "remarks" and meaning in (INJURED, DUMMY) else meaning

    def _is_mark(self, column: _Column, cell: str) -> bool:
        return cell in self._marks.get(column.at, ())

    def _asked(self, column: _Column, cell: str, place: Place) -> str:
        """What the user says of a word that is not known. Most remarks say nothing about the scores."""
        if column.role == "substitute":
            return _SUBSTITUTE
        is_mark = self._is_mark(column, cell)
        if column.role in ("remarks", _UNNAMED) and not (is_mark or _ALARMING.search(cell)):
            return BOWLED
        heading = self._layout.name_of(column.at)
        is_number = number_in(cell) is not None
        word = f"{heading} {cell or 'empty'}" if is_mark else f"{heading} number" if is_number else cell
        says = (f"says {quoted(cell)}" if cell else "is empty") + " beside equal games" * is_mark
        text = f"{place}: the column {quoted(heading)} {says}. What are such scores?"
        return self._ask(f"word:{fold(word)[:60]}", text, MEANINGS)


@lru_cache(maxsize=2048)
def split_tag(name: str) -> tuple[str, str]:
    """`Bob Ray (blind)` is Bob Ray, and an absence."""
    if found := next(filter(None, (pattern.fullmatch(name) for pattern in _TAGGED_NAMES)), None):
        return found["name"], _WORDS[found["tag"].lower()]
    return name, PACER * (name.lower() == PACER)


def are_all_equal(scores: Scores) -> bool:
    """Whether these look like an absent score, written for each game of the night."""
    totals = [score.total for _, score in scores if score.status == BOWLED and not score.rolls]
    return len(totals) == len(scores) > 1 and len(set(totals)) == 1 and bool(totals[0])


def _partial(score: Score, frames: str) -> Score:
    found = _FRAMES_BOWLED.fullmatch(frames)
    if not found:
        return score
    first, last = int(found[1]), int(found[2])
    if not 1 <= first <= last <= FRAMES or (score.total or 0) > MAX_SCORE * (last - first + 1) // FRAMES:
        raise BadCell(f"{score.total} cannot be bowled in frames {quoted(frames)}")
    is_whole = (first, last) == (1, FRAMES)
    return score if is_whole else score._replace(status=PARTIAL, rolls=(), first_frame=first, last_frame=last)


def settle_zeros(findings: Findings) -> None:
    """Ask about games of 0, which many sheets write for `did not bowl`."""

    def is_zero(score: Score) -> bool:
        return score.total == 0 and score.status == BOWLED and not score.rolls

    lines = [line for line in findings.lines if any(is_zero(score) for _, score in line.scores)]
    # An export of ours, which gives each bowler an id, writes 0 for nothing else.
    lines = [line for line in lines if not uid_in(line.who.identifier)]
    if not lines:
        return
    text = f"There are scores of 0 in {some_of([line.place for line in lines])}. What does a 0 mean?"
    choices = {BOWLED: "A bowled game of 0", ABSENT: MEANINGS[ABSENT], SKIP: MEANINGS[SKIP]}
    answer = findings.questions.ask("zeros", text, choices)
    for line in lines:
        line.scores[:] = [
            (number, score.as_status(answer or BOWLED) if is_zero(score) else score)
            for number, score in line.scores
            if not (answer == SKIP and is_zero(score))
        ]
