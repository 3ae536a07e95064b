"""Check the games against the series or average that the file gives for them."""

import re
from collections import defaultdict
from collections.abc import Sequence

from leagues.exchange.spreadsheets.cells import LOWEST_USUAL_SCORE, pins_in
from leagues.exchange.spreadsheets.findings import Findings, Scores, some_of
from leagues.exchange.spreadsheets.layout import Layout
from leagues.exchange.spreadsheets.meanings import Meanings, are_all_equal
from leagues.exchange.spreadsheets.nights import Night, Stated, is_its_average, nights_of
from leagues.exchange.spreadsheets.side_columns import HANDICAP
from leagues.rules.averages import Pinfall
from leagues.rules.facts import ABSENT, AWAY
from leagues.tables.faults import BadCell, Fault
from leagues.tables.questions import Questions
from scoring.errors import quoted

_AS_WRITTEN = {"ignore": "The games are right as written"}
_ABSENT_OR_NOT = {ABSENT: "They are absences", **_AS_WRITTEN}
_CORRECT_IT = "If a game is wrong, correct the file. If a column of games is not read, say what it holds."
_ENOUGH_TO_BE_A_PATTERN = 3


def check_figures(stated: Sequence[Stated], layout: Layout, meanings: Meanings, findings: Findings) -> None:
    """Settle what the figures show, and ask where they and the games disagree."""
    nights = nights_of(stated, layout)
    if "series" in layout.at:
        heading = quoted(layout.name_of(layout.at["series"]))
        unworked = [each.line.place for each in stated if each.is_unworked]
        if not any(night.series or night.adds_up for night in nights):
            unworked += [night.place for night in nights if night.series == 0]
        if unworked:
            text = f"The column {heading} has an error, or was never calculated, in {some_of(unworked)}."
            hint = "So it cannot check the games, or show absences. Open the workbook, and save it again."
            findings.questions.ask("uncalculated", text, _AS_WRITTEN, hint=hint)
        if any(night.series for night in nights):
            _check_series(nights, heading, layout, meanings, findings)
    if "average" in layout.at:
        _check_averages(nights, quoted(layout.name_of(layout.at["average"])), findings.questions)


def _check_series(
    nights: Sequence[Night], heading: str, layout: Layout, meanings: Meanings, findings: Findings
) -> None:
    given = [night for night in nights if night.series]
    wrong = [night for night in given if not night.adds_up]
    zeros = [night for night in nights if night.series == 0 and not night.adds_up]
    inflated = [night for night in wrong if night.has_handicap_in_games]
    if len(inflated) * 2 > len(given):
        wrong = [night for night in wrong if not night.has_handicap_in_games]
        _take_off_handicap(inflated, meanings, findings)
    elif sum((night.series or 0) <= max(night.written) for night in wrong) * 2 > len(given):
        return  # It holds points, or the best game.
    elif _has_a_handicap_in_it(wrong, given, heading, layout):
        wrong = []
    # Once a file is seen to leave absences out of its series, it explains any equal games that are left out.
    leaves_absences_out = any(are_all_equal(night.scores) for night in zeros)
    short, others = list[Night](), list[Night]()
    for night in (*wrong, *zeros):
        left_out = [night.written[at] for at in night.left_out()]
        if len(set(left_out) - {0}) == 1 and (leaves_absences_out or len(left_out) > 1):
            night.mark_absent(night.left_out())
            findings.remarks["Absences, shown by a series that leaves their scores out"] += 1
        else:
            (short if left_out else others).append(night)
    text = f"The column {heading} leaves out some games, which may be absent scores: {_listed(short)}."
    if short and findings.questions.ask("left-out", text, _ABSENT_OR_NOT) == ABSENT:
        for night in short:
            night.mark_absent(night.left_out())
    if others:
        text = f"The series in the column {heading} disagrees with the games: {_listed(others)}."
        findings.questions.ask("series", text, _AS_WRITTEN, hint=_CORRECT_IT)
    _ask_if_absent([it for it in nights if it.series is None], "no-series", "no series", findings.questions)


def _ask_if_absent(nights: Sequence[Night], key: str, sign: str, questions: Questions) -> None:
    equal = [night for night in nights if are_all_equal(night.scores)]
    text = f"Equal games have {sign} beside them in {some_of([night.place for night in equal])}."
    if equal and questions.ask(key, text, _ABSENT_OR_NOT) == ABSENT:
        for night in equal:
            night.mark_absent()


def _has_a_handicap_in_it(
    wrong: Sequence[Night], given: Sequence[Night], heading: str, layout: Layout
) -> bool:
    """Whether the column is more than the games, and no column that is not read could be the rest."""
    unread = (pins_in(cell) or 0 for at in layout.unclaimed for cell in layout.samples[at])
    if any(night.excess < 0 for night in wrong) or re.search(r"\bss\b|scr", heading.lower()):
        return False
    is_pattern = len(wrong) == len(given) >= _ENOUGH_TO_BE_A_PATTERN
    return bool(re.search(HANDICAP, heading.lower())) or (
        is_pattern and max(unread, default=0) < LOWEST_USUAL_SCORE
    )


def _take_off_handicap(nights: Sequence[Night], meanings: Meanings, findings: Findings) -> None:
    for handicap, line in ((night.handicap, each) for night in nights for each in night.lines):
        kept: Scores = []
        for number, score in line.scores:
            try:
                scratch = score if score.status in AWAY else meanings.scratch(score, handicap, line.place)
                kept += [(number, scratch)] if scratch else []
            except BadCell as error:
                findings.faults.append(Fault(str(error), line.place))
        line.scores[:] = kept


def _listed(nights: Sequence[Night]) -> str:
    return some_of([f"{night}, not {night.series:g}" for night in nights], between="; ")


def _check_averages(nights: Sequence[Night], heading: str, questions: Questions) -> None:
    """Most such columns hold a season's average, which one night cannot check. The rows show which it is."""
    given = [night for night in nights if night.average and night.scores]
    zeros = [night for night in nights if given and night.average == 0 and not night.adds_up]
    _ask_if_absent(zeros, "no-average", "an average of 0", questions)
    right = sum(map(is_its_average, given))
    # Two entering averages can match their nights by chance, but not to a fraction.
    enough = 2 if any((night.average or 0) % 1 for night in given) else _ENOUGH_TO_BE_A_PATTERN
    if right < enough or right * 3 < len(given) * 2:
        return
    so_far: defaultdict[object, Pinfall] = defaultdict(Pinfall)
    wrong = []
    for night in nights:
        before = so_far[night.lines[0].who]
        after = so_far[night.lines[0].who] = before.plus(Pinfall.of(night.bowled))
        if not night.average or night.adds_up or not night.scores or is_its_average(night):
            continue
        if not any(it.games and abs(it.pins / it.games - night.average) < 1 for it in (before, after)):
            wrong.append(f"{night}, which does not average {night.average:g}")
    if wrong:
        text = f"The column {heading} disagrees with the games: {some_of(wrong, between='; ')}."
        questions.ask("average", text, _AS_WRITTEN, hint=_CORRECT_IT)


def ask_about_totals(findings: Findings) -> None:
    if findings.odd_totals:
        text = f"The totals in {some_of(findings.odd_totals)} are not the sums of the games above them."
        findings.questions.ask("totals", text, _AS_WRITTEN, hint="If a game is wrong, correct the file.")
