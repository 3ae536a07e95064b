"""What a secretary owes the association: honour scores, and the numbers that its members lack."""

from leagues.models import Season
from leagues.reports.printout.value import LABEL, NAME, ROSTERS, Cell, Column, Section, Table, lanes
from leagues.reports.queries import without_a_number
from leagues.reports.rules.honour_scores import HonourScore, honour_scores
from leagues.rules.season.replay import SeasonResult

_COLUMNS = [
    Column("Bowler", NAME),
    *(Column(label, LABEL) for label in ("Honour", "Score", "Date", "Lanes", "Association number")),
]


def honours_section(season: Season, result: SeasonResult) -> Section:
    """It holds association numbers, so it is not for the public."""
    numbers = dict(season.registrations.values_list("player", "association_number"))
    not_standard = set(season.games.exclude(scoring="standard").values_list("pk", flat=True))
    rows: list[list[Cell]] = [
        [
            each.bowler.name,
            each.title,
            _score(each),
            _date(each, result),
            lanes(each.night.match.facts.lane),
            numbers.get(each.bowler.player) or "None yet",
        ]
        for each in honour_scores(result, not_standard)
    ]
    footnote = "300 games and three-game series of 800, scratch and under standard scoring."
    footnote += " There are none so far." * (not rows)
    return Section(ROSTERS, "Honour scores", [Table("", _COLUMNS, rows)] if rows else [], footnote=footnote)


def unnumbered_section(season: Season) -> Section:
    columns = [Column("Bowler", NAME), Column("Team", NAME)]
    rows = [[str(each), str(each.team or "Substitute")] for each in without_a_number(season)]
    return Section(
        ROSTERS,
        "Bowlers with no association number",
        [Table("", columns, rows)] if rows else [],
        footnote="" if rows else "Every bowler has one.",
    )


def _score(honour: HonourScore) -> str:
    (first, total), *others = honour.games.items()
    if not others:
        return f"{total} in game {first}"
    return f"{sum(honour.games.values())} ({', '.join(map(str, honour.games.values()))})"


def _date(honour: HonourScore, result: SeasonResult) -> str:
    """An association may treat a score from another night differently, so the sheet says so."""
    bowled, due = honour.date, result.weeks[honour.night.week].date
    return f"{bowled.day} {bowled:%b %Y}" + ", pre-bowled" * (bowled < due) + ", made up" * (bowled > due)
