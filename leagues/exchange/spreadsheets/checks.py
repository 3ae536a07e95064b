"""Check the games against the series or average that the file gives for them."""

import re
from collections import defaultdict
from collections.abc import Sequence

from leagues.exchange.spreadsheets.cells import is_unworked, pins_in
from leagues.exchange.spreadsheets.findings import Findings, Scores, some_of
from leagues.exchange.spreadsheets.layout import Layout
from leagues.exchange.spreadsheets.meanings import Meanings, are_all_equal
from leagues.exchange.spreadsheets.nights import Night, Stated, is_its_average, nights_of
from leagues.rules.averages import Pinfall
from leagues.rules.facts import ABSENT, AWAY
from leagues.tables.faults import BadCell, Fault
from leagues.tables.rows import letter_of
from scoring.errors import quoted

_AS_WRITTEN = {"ignore": "The games are right as written"}
_CORRECT_IT = "If a game is wrong, correct the file."
_CALCULATE_IT = "So it cannot check the games, or show absences. Open the workbook, and save it again."
_ENOUGH_TO_BE_A_PATTERN = 3
_ROWS_TRIED = 50


def check_figures(stated: Sequence[Stated], layout: Layout, meanings: Meanings, findings: Findings) -> None:
    """Settle what the figures show, and ask where they and the games disagree."""
    nights = nights_of(stated, layout)
    if "series" in layout.at:
        _check_series(nights, stated, layout, meanings, findings)
    if "average" in layout.at:
        _check_averages(nights, quoted(layout.name_of(layout.at["average"])), findings)


def _check_series(
    nights: Sequence[Night], stated: Sequence[Stated], layout: Layout, meanings: Meanings, findings: Findings
) -> None:
    heading = quoted(layout.name_of(layout.at["series"]))
    given = [night for night in nights if night.series]
    wrong = [night for night in given if not night.adds_up]
    zeros = [night for night in nights if night.series == 0 and not night.adds_up]
    if unworked := [it.line.place for it in stated if is_unworked(it.row.cell(layout.at["series"]))]:
        text = f"The column {heading} has an error or an uncalculated formula in {some_of(unworked)}."
        findings.questions.ask("uncalculated", text, _AS_WRITTEN, hint=_CALCULATE_IT)
    if zeros and not given:
        text = f"The column {heading} is 0 in every row, as if it was never calculated."
        findings.questions.ask("uncalculated", text, _AS_WRITTEN, hint=_CALCULATE_IT)
        return
    inflated = [night for night in wrong if night.has_handicap_in_games]
    if len(inflated) * 2 > len(given):
        wrong = [night for night in wrong if not night.has_handicap_in_games]
        _take_off_handicap(inflated, meanings, findings)
    elif len(wrong) * 2 > len(given) and _is_something_else(wrong):
        findings.notes.append(f"The column {heading} is not the games’ series, so it checks nothing.")
        return
    elif (wrong and _is_a_game_unread(stated, layout, findings)) or _has_more_in_it(
        wrong, given, heading, findings
    ):
        wrong = []
    # Once a file is seen to leave absences out of its series, it explains any equal games that are left out.
    leaves_absences_out = any(are_all_equal(night.scores) for night in zeros)
    wrong, unexplained = [], [*wrong, *zeros]
    for night in unexplained:
        left_out = [night.written[at] for at in night.left_out()]
        if len(set(left_out) - {0}) == 1 and (leaves_absences_out or len(left_out) > 1):
            night.mark_absent(night.left_out())
            findings.remarks["Absences, shown by a series that leaves their scores out"] += 1
        else:
            wrong.append(night)
    others = [night for night in wrong if not night.left_out()]
    if short := [night for night in wrong if night.left_out()]:
        text = f"The column {heading} leaves out some games, which may be absent scores: {_listed(short)}."
        choices = {ABSENT: "The games that it leaves out are absences", **_AS_WRITTEN}
        if findings.questions.ask("left-out", text, choices) == ABSENT:
            for night in short:
                night.mark_absent(night.left_out())
    if others:
        text = f"The series in the column {heading} disagrees with the games: {_listed(others)}."
        findings.questions.ask("series", text, _AS_WRITTEN, hint=_CORRECT_IT)
    if given and (
        blank := [night for night in nights if night.series is None and are_all_equal(night.scores)]
    ):
        _ask_if_absent(blank, "no-series", "no series", findings)


def _ask_if_absent(nights: Sequence[Night], key: str, sign: str, findings: Findings) -> None:
    text = f"Equal games have {sign} beside them in {some_of([night.place for night in nights])}."
    if findings.questions.ask(key, text, {ABSENT: "They are absences", **_AS_WRITTEN}) == ABSENT:
        for night in nights:
            night.mark_absent()


def _is_something_else(wrong: Sequence[Night]) -> bool:
    """Whether the column holds points, or the best games."""
    is_best_games = len(wrong) > 1 and all(-night.excess == min(night.written) for night in wrong)
    return is_best_games or sum((night.series or 0) <= max(night.written) for night in wrong) * 2 > len(wrong)


def _is_a_game_unread(stated: Sequence[Stated], layout: Layout, findings: Findings) -> bool:
    """Ask about a column that makes up the rest of the series, as a game under a mistyped heading would."""
    sample = [each for each in stated[:_ROWS_TRIED] if each.series]
    for at in layout.unclaimed:
        rest = [
            (each.series or 0)
            - sum(score.written or 0 for _, score in each.line.scores)
            - (pins_in(each.row.cell(at)) or 0)
            for each in sample
        ]
        if sample and not any(rest) and any(pins_in(each.row.cell(at)) for each in sample):
            name = layout.name_of(at)
            text = f"The series also adds in the column {quoted(name)}, which is not read. Is it a game?"
            hint = (
                "If it is, say so for that column (such as --column "
                f"{letter_of(at)}=game-{len(layout.numbered('game')) + 1})."
            )
            findings.questions.ask("unread", text, {"ignore": "It is no game"}, hint=hint)
            return True
    return False


def _has_more_in_it(wrong: Sequence[Night], given: Sequence[Night], heading: str, findings: Findings) -> bool:
    """Whether the column may add a handicap, or earlier weeks, to the games."""
    over = [night for night in wrong if night.excess > 0]
    if not wrong or re.search(r"\bss\b|scr", heading.lower()):
        return False
    says_handicap = re.search(r"h(?:andi)?d?ca?p", heading.lower())
    if len(over) * 2 > len(wrong) and (says_handicap or len(wrong) == len(given) >= _ENOUGH_TO_BE_A_PATTERN):
        findings.notes.append(
            f"The column {heading} is more than the games, as with handicap, so it cannot check them."
        )
        return True
    return False


def _take_off_handicap(nights: Sequence[Night], meanings: Meanings, findings: Findings) -> None:
    for handicap, line in ((night.handicap, each) for night in nights for each in night.lines):
        kept: Scores = []
        for number, score in line.scores:
            try:
                if (
                    scratch := score
                    if score.status in AWAY
                    else meanings.scratch(score, handicap, line.place)
                ):
                    kept.append((number, scratch))
            except BadCell as error:
                findings.faults.append(Fault(str(error), line.place))
        line.scores[:] = kept


def _listed(nights: Sequence[Night]) -> str:
    return some_of([f"{night}, not {night.series:g}" for night in nights], between="; ")


def _check_averages(nights: Sequence[Night], heading: str, findings: Findings) -> None:
    """Most such columns hold a season's average, which one night cannot check. The rows show which it is."""
    given = [night for night in nights if night.average and night.scores]
    right = sum(map(is_its_average, given))
    # Two entering averages can match their nights by chance, but not to a fraction.
    enough = 2 if any((night.average or 0) % 1 for night in given) else _ENOUGH_TO_BE_A_PATTERN
    if right < enough or right * 3 < len(given) * 2:
        if given and (
            zeros := [
                night
                for night in nights
                if night.average == 0 and are_all_equal(night.scores) and not night.adds_up
            ]
        ):
            _ask_if_absent(zeros, "no-average", "an average of 0", findings)
        return
    so_far: defaultdict[object, Pinfall] = defaultdict(Pinfall)
    wrong = []
    for night in nights:
        before = so_far[night.lines[0].who]
        after = so_far[night.lines[0].who] = before.plus(Pinfall.of(night.bowled))
        if night.average is None or night.adds_up or not night.scores or is_its_average(night):
            continue
        if night.average == 0 and are_all_equal(night.scores):
            night.mark_absent()
            findings.remarks["Absences, shown by equal games beside an average of 0"] += 1
        elif not any(
            each.games and abs(each.pins / each.games - night.average) < 1 for each in (before, after)
        ):
            wrong.append(f"{night}, which does not average {night.average:g}")
    if wrong:
        text = f"The column {heading} disagrees with the games: {some_of(wrong, between='; ')}."
        findings.questions.ask("average", text, _AS_WRITTEN, hint=_CORRECT_IT)


def ask_about_totals(findings: Findings) -> None:
    if findings.odd_totals:
        text = f"The totals in {some_of(findings.odd_totals)} are not the sums of the games above them."
        findings.questions.ask("totals", text, _AS_WRITTEN, hint=_CORRECT_IT)
