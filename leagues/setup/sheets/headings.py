"""What the headings of a roster or of standings say that their columns hold."""

import re
from collections.abc import Sequence

from leagues.rules.names import fold
from leagues.rules.settings import HIGHS, MAX_GAMES

IGNORE = "ignore"
UNSURE = "unsure"
"""Stands for a role that the user must choose."""
LETTER = "letter"
"""A column of single letters, such as a bowler's hand. It is ignored."""
NAMES = frozenset(("name", "first", "last"))
_HIGHS = {key: f"High {words}" for key, words in HIGHS.items()}
BOWLER_ROLES = {
    IGNORE: "Ignore",
    "name": "Bowler",
    "first": "First name",
    "last": "Last name",
    "team": "Team",
    "number": "Team number",
    "average": "Average",
    "entering": "Entering average",
    "handicap": "Handicap",
    "pins": "Pins",
    "games": "Games",
    "division": "Division",
    **_HIGHS,
    **{f"game-{number}": f"This week’s game {number}" for number in range(1, MAX_GAMES + 1)},
}
POINT_ROLES = {"won": "Points won", "lost": "Points lost", "unearned": "Points unearned"}
TEAM_ROLES = {
    IGNORE: "Ignore",
    "team": "Team",
    "number": "Team number",
    "place": "Place",
    **POINT_ROLES,
    "scratch_pins": "Scratch pins",
    "handicap_pins": "Pins with handicap",
    "division": "Division",
    **_HIGHS,
}

_HANDICAP = "(?:handicap|hdcp|hcp|hdc|hc|hcap)"
_AVERAGE = "(?:average|avg|ave|av)"
_SERIES = "(?:series|sers|ser)"
_HIGH = "(?:team|ind|season)?(?:high|hi)"
_SPELLINGS = {
    "team": "teams?|teamname|equipo|equipe|equipa|mannschaft|squadra|lag|ploeg|joukkue|hold|druzyna",
    "number": "team(?:no|nr|number|#|id)",
    "name": "(?:bowler|player)s?(?:name)?\\d?|membername|names?\\d?|fullname"
    "|jugadora?|joueur|joueuse|spieler(?:in)?"
    "|speler|spelare|spiller|giocatore|jogador|pelaaja|nombre|nom|nome|naam|namn|navn|nimi|zawodnik",
    "first": "first|firstname|forename|givenname|vorname|prenom|voornaam",
    "last": "last|lastname|surname|familyname|nachname|apellidos?|cognome|achternaam",
    "entering": f"(?:entering|enter|ent|book|bk|starting|start){_AVERAGE}|entering|book",
    "average": f"(?:current|cur|league)?{_AVERAGE}\\d?"
    "|promedio|media|moyenne|schnitt|durchschnitt|gemiddelde|snitt",
    "handicap": _HANDICAP,
    "division": "division|div",
    "pins": "(?:total|tot|carried)?(?:pins|pinfall)|pinos|palos|quilles|birilli",
    "games": "(?:total|carried)?(?:games|gms)|gp|juegos|partidas|lineas|parties|spiele|partite|jogos",
    "high_game": f"{_HIGH}(?:scratch|scr)?(?:game|gm)|hg|hsg|hgs",
    "high_series": f"{_HIGH}(?:scratch|scr)?{_SERIES}|hs|hss",
    "high_handicap_game": f"{_HIGH}{_HANDICAP}(?:game|gm)|hhg|hgh",
    "high_handicap_series": f"{_HIGH}{_HANDICAP}{_SERIES}|hhs|hsh",
    "place": "place|plc|pos|position|rank|platz|puesto",
    "won": "(?:points|pts)?(?:won|wins)|w|points|pts|totalpoints|puntos|punkte",
    "lost": "(?:points|pts)?(?:lost|losses)|l",
    "unearned": "unearned(?:points|pts)?",
    "scratch_pins": "(?:scratch|scr)(?:pins|pinfall|total)|scratch",
    "handicap_pins": f"(?:total)?pins(?:\\+|with|w|plus){_HANDICAP}|{_HANDICAP}(?:pins|pinfall)",
    LETTER: "hand|sex|gender",
    IGNORE: f"#|no|id#?|bowler(?:id#?|#)|lanes?|total|{_HANDICAP}(?:total|game|{_SERIES})"
    f"|%|%won|won%|win%|pct|game|{_SERIES}"
    f"|team(?:{_AVERAGE}|{_HANDICAP})|(?:ytd|yeartodate|games)(?:won|lost)"
    f"|to(?:raise|drop)(?:{_AVERAGE})?(?:\\+?1)?",
}
_PATTERNS = {role: re.compile(spelling) for role, spelling in _SPELLINGS.items()}
_GAME = re.compile(rf"-([1-{MAX_GAMES}])-|(?:game|gm|g) ?([1-{MAX_GAMES}])")
_LONGEST_PHRASE = 4


def role_of(heading: str) -> str:
    """A key of BOWLER_ROLES or TEAM_ROLES, LETTER, or nothing if the heading is not known."""
    text = fold(heading[:60])
    if game := _GAME.fullmatch(text):
        return f"game-{game[1] or game[2]}"
    if re.fullmatch(f"{_AVERAGE} ?[-+] ?1", text):  # The series that would raise or drop it.
        return IGNORE
    text = re.sub(r"[^\w#%+]|_", "", text)
    return next((role for role, pattern in _PATTERNS.items() if pattern.fullmatch(text)), "")


def phrases_of(line: str) -> list[str]:
    """Cut a line of headings that only spaces separate, taking the longest known phrase each time."""
    words, phrases = re.sub(r" ?\+ ?(?=\D)", "+", line).split(), []
    is_standings = "lost" in map(role_of, words)
    while words:
        tries = (" ".join(words[:length]) for length in range(min(_LONGEST_PHRASE, len(words)), 1, -1))
        # Beside a bowler, `HDCP Pins` is two columns. `Won %` could take the sign from `% Won`.
        known = (
            each for each in tries if role_of(each) and (is_standings or role_of(each) != "handicap_pins")
        )
        phrase = next((each for each in known if not each.endswith("%")), words[0])
        phrases.append(phrase)
        del words[: len(phrase.split())]
    return phrases


def is_heading(cells: Sequence[str]) -> bool:
    roles = set(map(role_of, cells)) - {"", IGNORE, LETTER}
    # A year can head a column, but a bowler called Nom has an average.
    has_figure = len(roles) < 3 and any(re.fullmatch(r"\d\d[\d.,]*", cell) for cell in cells)
    return len(roles) > 1 and bool(roles & NAMES or {"team", "won"} <= roles) and not has_figure
