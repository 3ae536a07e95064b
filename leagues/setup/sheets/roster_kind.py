"""A roster's columns, and the sums that tell them apart."""

from collections.abc import Sequence
from itertools import combinations, groupby

from leagues.rules.settings import MAX_CARRIED_GAMES, MAX_GAMES_A_NIGHT, MAX_SCORE, MAX_TEAMS
from leagues.setup.sheets import both_kinds as both
from leagues.setup.sheets.both_kinds import AVERAGE, HANDICAP, PINS, POINTS, percent_column, points
from leagues.tables.kinds import Column, Kind, Marked, Sum, Trend

NAMES = ("first", "name", "last")
WEEK_GAMES = [f"game-{number}" for number in range(1, MAX_GAMES_A_NIGHT + 1)]
AVERAGE_DIFFERS = "the pins and games do not make this average"
PINS_DIFFER = "these pins cannot come from so many games"
_LEAST_AVERAGE = 10


def _average(role: str, label: str, spelling: str, **options: bool) -> Column:
    return Column(role, label, spelling, MAX_SCORE, _LEAST_AVERAGE, is_whole=False, **options)


_COLUMNS = [
    Column("name", "Bowler", both.BOWLER),
    Column(
        "first",
        "First name",
        "first|firstname|forename|givenname|vorname|prenom|voornaam",
        needs_heading=True,
    ),
    Column(
        "last",
        "Last name",
        "last|lastname|surname|familyname|nachname|apellidos?|cognome|achternaam",
        needs_heading=True,
    ),
    Column("team", "Team", both.TEAM),
    both.DIVISION,
    Column("number", "Team number", f"{both.TEAM_NUMBER}|team", MAX_TEAMS + 1, needs_heading=True),
    Column("pins", "Pins", f"(?:total|tot|carried|scratch|acc)?{PINS}", MAX_CARRIED_GAMES * MAX_SCORE),
    Column(
        "games",
        "Games",
        "(?:total|carried)?(?:games|gms)|gm|gp|juegos|partidas|lineas|parties|spiele|partite|jogos",
        MAX_CARRIED_GAMES,
    ),
    _average(
        "average",
        "Average",
        rf"(?:current|cur|new|league|true)?{AVERAGE}\d?|promedio|media|moyenne|schnitt|durchschnitt|gemiddelde|snitt",
    ),
    _average(
        "entering",
        "Entering average",
        f"(?:entering|enter|ent|book|bk|starting|start){AVERAGE}|entering|book",
    ),
    _average("next_average", "Average in force", f"next{AVERAGE}", needs_heading=True),
    Column("handicap", "Handicap", f"(?:next|new)?{HANDICAP}", 2 * MAX_SCORE, -MAX_SCORE, is_whole=False),
    *both.high_columns(1),
    points("won", "Points won", f"(?:match|ind)?{POINTS}?(?:won|wins)|w|(?:match|ind|total)?{POINTS}"),
    points("lost", "Points lost", f"(?:match|ind)?{POINTS}?(?:lost|losses)|l"),
    percent_column("percent", "Percent won", both.PERCENT),
    points("unearned", "Points unearned", f"unearned{POINTS}?", needs_heading=True),
    *(
        Column(
            role,
            f"This week’s game {role[-1]}",
            f"(?:game|gm|g)?{role[-1]}",
            needs_heading=True,
            is_score=True,
        )
        for role in WEEK_GAMES
    ),
]
_IGNORED = (
    f"#|no|id#?|(?:bowler|member|usbc|card)(?:id#?|#|no)|lanes?|pos|place|rank|hand|sex|gender|mf|(?:{HANDICAP}|scratch)?total"
    f"|(?:to)?(?:raise|drop)(?:{AVERAGE})?(?:\\+?1)?|{AVERAGE}\\+?1"
    f"|old(?:{AVERAGE}|{HANDICAP})|phone|e?mail|notes?|remarks?|comments?"
)


def _makes_average(pins: float, games: float, average: float, entering: float = 0) -> bool | None:
    if not (games and average):
        return None
    if isinstance(average, Marked):
        return abs(pins / games - average) < 50 or None
    return abs(pins / games - average) < 1 or average == entering


def _could_be_bowled(pins: float, games: float) -> bool | None:
    return _LEAST_AVERAGE * games <= pins <= MAX_SCORE * games if pins or games else None


def _beats_average(pins: float, games: float, high: float) -> bool | None:
    return pins // games <= high <= pins + MAX_SCORE if games and high else None


def _follow(averages: Sequence[float], handicaps: Sequence[float]) -> list[bool]:
    """The higher the average, the lower the handicap."""
    rows = sorted(row for row in zip(averages, handicaps, strict=True) if row[0])
    return [one[1] > two[1] for one, two in combinations(rows[:: len(rows) // 12 + 1], 2) if one[1] != two[1]]


def _are_names(cells: Sequence[str]) -> list[bool]:
    return [len(cell) > 1 and cell not in cells[:at] for at, cell in enumerate(cells)]


def _are_in_groups(teams: Sequence[str]) -> list[bool]:
    """A team's name stands beside each of its bowlers."""
    groups = [team for team, _ in groupby(teams)]
    return [True] * 3 if all(teams) and len(set(teams)) == len(groups) < len(teams) else []


def _fall_short(averages: Sequence[float], handicaps: Sequence[float], highs: Sequence[float]) -> list[bool]:
    """This can only tell against a high with handicap, as scratch highs may well pass it too."""
    rows = zip(averages, handicaps, highs, strict=True)
    return [False for average, handicap, high in rows if 0 < high < average + handicap - 15]


def _is_above(pins: float, games: float, high: float) -> bool | None:
    return high > pins / games + 1 if games > 2 and high else None


ROSTER = Kind(
    _COLUMNS,
    sums=[
        Sum(("pins", "games"), _could_be_bowled, 1.5, PINS_DIFFER),
        Sum(("pins", "games", "average"), _makes_average, 10, AVERAGE_DIFFERS, also=("entering",)),
        Sum(("average",), lambda average: isinstance(average, Marked) or None, 2, "this is no average"),
        Sum(
            ("average", "games"),
            lambda average, games: None if average or not games else False,
            0,
            "there are games but no average",
        ),
        Sum(("pins", "games", "high_game"), _beats_average, 0, "the high game does not fit the average"),
        Sum(("won", "lost", "percent"), both.is_percent, 5, "the points do not make this percent"),
        *both.HIGH_SUMS,
    ],
    trends=[
        Trend(("name",), _are_names, 3, usually=0.5),
        Trend(("team",), _are_in_groups, 1.2),
        # These three gain just less than an unknown heading costs, so a column that fits them is asked about.
        Trend(("team",), lambda column: [len(each) > 3 for each in column if each], 0.95),
        Trend(("average",), lambda column: [50 < each < 260 for each in column if each], 0.95),
        Trend.of_rows(
            ("average", "entering"), lambda now, book: abs(now - book) < 30 if now and book else None, 0.95
        ),
        Trend(("average", "handicap"), _follow, 3),
        *both.HIGH_TRENDS,
        Trend(("average", "handicap", "high_handicap_game"), _fall_short, 1),
        Trend.of_rows(("pins", "games", "high_game"), _is_above, 1.5),
        Trend.of_rows(("pins", "games", "high_handicap_game"), _is_above, 1.5),
    ],
    ignored=_IGNORED,
)
BOWLER_ROLES = {column.role: column.label for column in _COLUMNS}
