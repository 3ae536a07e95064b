"""The handicap rule, how long a book average sets the handicap, and how far an average may drop."""

from collections.abc import Iterator
from typing import NamedTuple

from leagues.moving.draft.findings import Finding, one_of
from leagues.moving.draft.season import facts_of, held_up, teams_of
from leagues.moving.rules.handicap_search import Search, SheetHandicap, find_handicap_rules
from leagues.rules.averages import handicap_for, in_force
from leagues.rules.settings import Rules
from leagues.rules.wording.phrases import counted
from leagues.setup.sheets import Sheet

_NIGHTS_OFFERED = 7
_USUAL_DROPS = (5, 10, 15, 20)


def search_handicaps(sheet: Sheet, rules: Rules) -> tuple[list[SheetHandicap], Search]:
    """The rows that have a handicap, and the rules that explain them.

    A sheet can show a bowler's true average while the entering one still sets the handicap. Both are tried.
    """
    shown_rows, forced_rows = [], []
    for bowler in (bowler for team in teams_of(sheet) for bowler in team.bowlers):
        figures = sheet.shown[bowler.entry].figures if bowler.entry in sheet.shown else {}
        forced = in_force(rules, facts_of(bowler)).average
        if "handicap" in figures and (average := int(figures.get("average", forced or 0))):
            shown_rows.append(SheetHandicap(bowler.name, average, int(figures["handicap"]), bowler.division))
            forced_rows.append(shown_rows[-1]._replace(average=forced or average))
    tries = [shown_rows] if shown_rows == forced_rows else [shown_rows, forced_rows]
    searches = [(rows, find_handicap_rules(rows, rules)) for rows in tries]
    return max(searches, key=lambda pair: [each.explained for each in pair[1].candidates[:1]])


class _Bowler(NamedTuple):
    games: int
    is_on_book: bool


def find_book_games(sheet: Sheet, rules: Rules) -> Finding:
    """It lies between the most games of anyone on a book average, and the fewest of anyone with more."""
    bowlers, night = list(_on_book_or_not(sheet, rules)), rules.games_per_night
    longest = max((each.games for each in bowlers if each.is_on_book), default=0)
    dropped = min((each.games for each in bowlers if each.games > longest), default=0)
    first = (longest // night + 1) * night
    offered = range(first, first + _NIGHTS_OFFERED * night, night)
    games = [each for each in offered if not dropped or each <= dropped] or [dropped]
    seen = [f"An entering average is still in use after {counted(longest, 'game')}."] * bool(longest)
    seen += [f"Nobody with {counted(dropped, 'game')} or more is on an entering average."] * bool(dropped)
    return one_of(
        " ".join(seen) or "The sheet does not show it.",
        {counted(each, "game"): {"entering_average_games": each} for each in games},
    )


def _on_book_or_not(sheet: Sheet, rules: Rules) -> Iterator[_Bowler]:
    """A mark tells, or else which of the bowler's two averages gives their handicap."""
    has_marks = any(shown.is_book_average for shown in sheet.shown.values())
    for bowler in sheet.bowlers:
        shown, games = sheet.shown.get(bowler.entry), bowler.carried_games
        if not shown or not games:
            continue
        entering, own = shown.figures.get("entering"), bowler.carried_pins // games
        if shown.is_book_average or (entering and own != entering == shown.figures.get("average")):
            yield _Bowler(games, is_on_book=True)
        elif entering and "handicap" in shown.figures:
            by_book, by_own = (
                handicap_for(rules.for_division(bowler.division), int(average)) == shown.figures["handicap"]
                for average in (entering, own)
            )
            if by_book != by_own:
                yield _Bowler(games, is_on_book=by_book)
        elif has_marks:
            yield _Bowler(games, is_on_book=False)


def find_drop_limit(sheet: Sheet, rules: Rules) -> Finding | None:
    """None unless some averages are held up. Only their entering averages show how far they had dropped."""
    held = [sheet.shown[entry].figures for entry in held_up(sheet, rules)]
    if not held:
        return None
    drops = {
        each["entering"] - each["average"] for each in held if each.get("entering", 0) >= each["average"]
    }
    limits = [*sorted(drops or _USUAL_DROPS), *[rules.drop_limit] * (rules.drop_limit is not None)]
    options = {counted(each or 0, "pin"): {"drop_limit": each} for each in limits}
    return Finding(
        f"For {counted(len(held), 'bowler')}, the average is above what their pins and games make.",
        options | {"No limit": {"drop_limit": None}},
        next(iter(options)) if len(drops) == 1 else "",
    )
