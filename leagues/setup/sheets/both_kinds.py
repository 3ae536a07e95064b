"""The spellings, columns and sums that rosters and standings share."""

from collections.abc import Sequence
from statistics import median

from leagues.rules.facts import most_carried_high
from leagues.rules.settings import HIGHS, MAX_GAMES_A_NIGHT
from leagues.tables.kinds import Column, Sum, Trend

HANDICAP = "(?:handicap|hdcp|hcp|hdc|hc|hcap)"
AVERAGE = "(?:average|avg|ave|av)"
PINS = "(?:pins|pinfalls?|tpf|pinos|palos|quilles|birilli)"
POINTS = "(?:points|pts|puntos|punkte)"
PERCENT = "(?:%|pct|percent)(?:won|wins?)?|(?:won|wins?)(?:%|pct)"
BOWLER = (
    r"(?:bowler|player)s?(?:name)?\d?|membername|names?\d?|fullname|jugadora?|joueur|joueuse|spieler(?:in)?"
    "|speler|spelare|spiller|giocatore|jogador|pelaaja|nombre|nom|nome|naam|namn|navn|nimi|zawodnik"
)
TEAM = "teams?|teamname|equipo|equipe|equipa|mannschaft|squadra|lag|ploeg|joukkue|hold|druzyna"
TEAM_NUMBER = "team(?:no|nr|number|#|id|code)"
DIVISION = Column("division", "Division", "division|div", needs_heading=True)
SERIES = "(?:series|sers|ser)"
_MOST_POINTS = 99_999

_HIGH = "(?:team|ind|season)?(?:high|hi)"
# `10` and `30` count frames. Alone, they and `Game` could head either high.
_HIGH_SPELLINGS = {
    "high_game": f"(?:{_HIGH})?(?:scratch|scr)?(?:game|gm|10)|hg|hsg|hgs",
    "high_series": f"(?:{_HIGH})?(?:scratch|scr)?(?:{SERIES}|[2-6]0)|hs|hss",
    "high_handicap_game": f"(?:{_HIGH})?{HANDICAP}(?:game|gm|10)|game|gm|10|hhg|hgh",
    "high_handicap_series": f"(?:{_HIGH})?{HANDICAP}(?:{SERIES}|[2-6]0)|{SERIES}|[2-6]0|hhs|hsh",
}


def points(role: str, label: str, spelling: str, **options: bool) -> Column:
    return Column(role, label, spelling, _MOST_POINTS, is_whole=False, **options)


def percent_column(role: str, label: str, spelling: str) -> Column:
    return Column(role, label, spelling, 100, is_whole=False, is_kept=False)


def high_columns(bowlers: int) -> list[Column]:
    return [
        Column(
            key,
            f"High {words}",
            _HIGH_SPELLINGS[key],
            most_carried_high(key, bowlers=bowlers),
            least=20 if bowlers == 1 else 100,
        )
        for key, words in HIGHS.items()
    ]


def _is_its_series(game: float, series: float) -> bool | None:
    return 1.5 * game < series <= MAX_GAMES_A_NIGHT * game if game and series else None


def _adds_handicap(scratch: float, with_handicap: float) -> bool | None:
    return 0 < scratch <= with_handicap < 3 * scratch if with_handicap else None


def _has_scratch(scratch: float, with_handicap: float) -> bool | None:
    return scratch > 0 if with_handicap else None


def _are_out_of_step(games: Sequence[float], series: Sequence[float]) -> list[bool]:
    """Each high series is about as many times its high game. That alone tells nothing for them."""
    times = [two / one for one, two in zip(games, series, strict=True) if one and two]
    usual = median(times or [1])
    astray = [False for each in times if abs(each / usual - 1) > 0.15]
    return astray if len(astray) * 3 > len(times) else []


HIGH_TRENDS = (
    Trend(("high_game", "high_series"), _are_out_of_step, 5),
    Trend(("high_handicap_game", "high_handicap_series"), _are_out_of_step, 5),
)
HIGH_SUMS = (
    Sum(("high_game", "high_series"), _is_its_series, 4.5),
    Sum(("high_handicap_game", "high_handicap_series"), _is_its_series, 4.5),
    Sum(("high_game", "high_handicap_game"), _adds_handicap, 1),
    Sum(("high_series", "high_handicap_series"), _adds_handicap, 1),
    Sum(("high_game", "high_handicap_game"), _has_scratch, 0, "there is a high game only with handicap"),
)


def is_percent(won: float, lost: float, percent: float, unearned: float = 0) -> bool | None:
    """The points lost may or may not include those unearned. `.583` is a percent too."""
    if not won + lost + unearned:
        return False if percent else None
    shares = [won / total for total in (won + lost, won + lost + unearned) if total]
    slack = 1 if percent and not percent % 1 else 0.11
    return any(abs(100 * share - percent) < slack or abs(share - percent) < 0.0011 for share in shares)
