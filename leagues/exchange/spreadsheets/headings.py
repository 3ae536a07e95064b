"""What a column's heading says that it holds."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from leagues.rules.names import fold
from leagues.rules.settings import MAX_GAMES_A_NIGHT
from leagues.tables.headings import Spellings
from scoring.positions import FRAMES

IGNORED = ""
MOST_GAME_COLUMNS = 30
BOXES = [(frame, ball) for frame in range(1, FRAMES + 1) for ball in range(1, 4 if frame == FRAMES else 3)]
MOST_BALLS = len(BOXES)

LABELS = {
    IGNORED: "Ignore",
    "date": "Date",
    "bowler": "Bowler",
    "first-name": "First name",
    "last-name": "Last name",
    "bowler-id": "Bowler id",
    "ball-by": "Who bowled one ball or frame",
    "score": "Score of one game",
    "game": "Game number",
    "named": "Scores of the bowler in the heading",
    "frames": "Whole game in marks",
    "pins-left": "Pins left",
    "scoring": "Scoring variant",
    "week": "Week number",
    "team": "Team",
    "guest": "Guest",
    "year": "Year",
    "month": "Month",
    "day": "Day of the month",
    "frame-number": "Frame number",
    "series": "Series, to check the games",
    "average": "Average, to check the games",
    "handicap": "Handicap",
    "games": "Number of games",
    "position": "Position in the lineup",
    "status": "Status, such as absent",
    "remarks": "Remarks",
    "absent": "Absent, yes or no",
    "present": "Present, yes or no",
    "vacant": "Vacant, yes or no",
    "pacer": "Pacer, yes or no",
    "substitute": "Substitute, yes or no",
    "dummy": "Dummy, yes or no",
    "injured": "Injured, yes or no",
    "handicapped": "Handicap, yes or no",
    "with-handicap": "Includes handicap, yes or no",
    "frames-bowled": "Frames of a partial game",
    **{f"game-{number}": f"Game {number}" for number in range(1, MOST_GAME_COLUMNS + 1)},
    **{f"frame-{frame}": f"Frame {frame}" for frame in range(1, FRAMES + 1)},
    **{f"frame-{frame}-ball-{ball}": f"Frame {frame}, ball {ball}" for frame, ball in BOXES},
    **{f"ball-{number}": f"Ball {number} of the game" for number in range(1, MOST_BALLS + 1)},
    **{f"leave-{frame}-{ball}": f"Pins left in frame {frame}, ball {ball}" for frame, ball in BOXES},
    **{f"leave-{ball}": f"Pins left by ball {ball} of the frame" for ball in (1, 2, 3)},
    **{
        f"{role}-{number}": f"Game {number}: {role}"
        for role in ("status", "absent", "substitute")
        for number in range(1, MAX_GAMES_A_NIGHT + 1)
    },
}

_WHO = "(?:bowler|player|member|athlete|participant)s?"
_NUMBER = "(?:#|n|no|nr|num|number|nbr|index|idx)"
# Where two columns could hold a role, the one with the surer spelling does.
_SPELLINGS = {
    "date": (
        "(?:game|match|league|session|bowl|bowling|play|event)?dates?(?:bowled|played|ofgame|ofplay)?"
        "(?:[dmy]{3,8})?|datum|fecha|dato|spieldatum|(?:bowled|played)(?:on|at)",
        "(?:date|date(?:and)?time|timestamp)(?:ms|millis|utc)?|when|night|leaguenight|played|bowled|data|dt"
        "|weekof|startdate",
    ),
    "bowler": (
        f"{_WHO}(?:full)?name|fullname|nameof{_WHO}",
        f"{_WHO}|spieler(?:in)?|joueur|jugador|speler|spelare|giocatore|jogador",
        "names?|nom|nombre|naam|namn|navn|nome",
        "who|person|user|username|nickname|initials",
    ),
    "first-name": (f"(?:{_WHO})?(?:first|given|fore|f)name|first|vorname|prenom",),
    "last-name": (f"(?:{_WHO})?(?:last|family|sur|l)name|last|nachname",),
    "bowler-id": (f"{_WHO}u?id",),
    "score": (
        "(?:game)?scratch(?:score|game|pins)?|scorescratch|(?:raw|actual)score|scr",
        "(?:final|total|game)score|score(?:final|total)|gametotal",
        "(?:my|bowling|bowler|player)?scores?|ergebnis|puntuacion|puntaje|punteggio",
        "(?:total)?(?:pins|pinfall)|pintotal",
        "total|final|tot",
        "results?|(?:total)?points|pts|punkte|puntos",
    ),
    "game": (
        f"(?:game|gm){_NUMBER}|game(?:of|in)(?:the)?(?:day|night|series|session)|{_NUMBER}game",
        "game|gm|g|spiel|partie|juego|partida",
    ),
    "frames": ("frames|notation|marks|(?:game|score|frame)(?:line|string)|framebyframe|rolls|balls|throws",),
    "pins-left": ("pinsleft",),
    "scoring": ("scoring(?:variant|system)?",),
    "week": (f"(?:league)?(?:week|wk){_NUMBER}?|woche",),
    "team": (f"team(?:name|{_NUMBER})?",),
    "guest": ("guest",),
    "year": ("year|yr",),
    "month": ("month",),
    "day": ("day",),
    "frame-number": (f"frame{_NUMBER}?",),
}
_FRAME = "(?:frame|frm|fr|f)"
_BALL = "(?:ball|throw|roll|shot|bowl|try|attempt|delivery|b|t|r|s)"
_GAME = "(?:game|gm|g|spiel|partie|juego|partida|line)"
_SCRATCH = "(?:score|scratch|scr|pins|total|scratchscore)"
_NUMBERED = [
    (re.compile(spelling), name, rank)
    for spelling, name, rank in (
        (rf"{_FRAME}?(\d\d?)(?:{_BALL}|_)(\d)", "frame-{0}-ball-{1}", 0),
        (rf"{_FRAME}?(\d\d?)(?:{_BALL}|_)(\d)pins", "frame-{0}-ball-{1}", 1),
        (rf"{_FRAME}(\d\d?)_(\d){_BALL}|(\d\d?){_FRAME}(\d){_BALL}", "frame-{0}-ball-{1}", 0),
        (rf"{_BALL}(\d\d?)_(\d)", "frame-{0}-ball-{1}", 1),
        (rf"{_BALL}(\d){_FRAME}(\d\d?)", "frame-{1}-ball-{0}", 0),
        (rf"{_FRAME}(\d\d?)|(\d\d?){_FRAME}", "frame-{0}", 0),
        (rf"{_GAME}{_NUMBER}?(\d\d?)(?:scratch|scr)(?:score)?|scratch{_GAME}?(\d\d?)", "game-{0}", 0),
        (rf"{_GAME}{_NUMBER}?(\d\d?)|(\d\d?){_GAME}", "game-{0}", 1),
        (rf"{_GAME}(\d\d?){_SCRATCH}|(?:game)?score{_GAME}?(\d\d?)|(\d\d?){_GAME}?score", "game-{0}", 2),
        (r"(?:ball|throw|roll|shot|bowl|b|r|t)(\d\d?)|([123])(?:ball|throw|roll)", "ball-{0}", 0),
    )
]
_LETTERED_BALL = re.compile(rf"{_FRAME}?(\d\d?)(a|b|c|fill|bonus|extra)(?:ball)?")
_WHOSE = re.compile(rf"(.*\d) (?:{_WHO}(?: name)?|by)")
_BALL_LETTERS = {"a": 1, "b": 2}
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
_CARDINALS = "one two three four five six seven eight nine ten"
_NUMBER_WORDS = {
    word: str(number) for words in (_ORDINALS, _CARDINALS) for number, word in enumerate(words.split(), 1)
}
_WORD = re.compile(r"\d+(?:st|nd|rd|th)(?![a-z])|\d+|[a-z]+")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_REMARK = re.compile(
    r"[(\[](?![^)\]]*(?:h(?:andi)?d?ca?p|hdc|\bhc\b|avg|average|leave|left))[^)\]]*[)\]]", re.IGNORECASE
)
_BETWEEN_DASHES = re.compile(r"[-–] ?([1-9]) ?[-–]")
_LONGEST_HEADING = 60


class Role(NamedTuple):
    """What a column holds: a key of LABELS. The lower its `rank`, the surer the heading is about it."""

    name: str
    rank: int = 0


def role_finder(spellings: Mapping[str, Sequence[str]]) -> Callable[[str], Role]:
    """Looks a heading up. Each role's spellings run from the surest to the least sure."""
    roles = {each: Role(name, rank) for name, own in spellings.items() for rank, each in enumerate(own)}
    known = Spellings((spelling, spelling) for spelling in roles)
    return lambda heading: next((roles[spelling] for spelling in known.roles_of(heading)), Role(IGNORED))


_fixed_role = role_finder(_SPELLINGS)


def role_of(heading: str) -> Role:
    if len(heading) > _LONGEST_HEADING:
        return Role(IGNORED)
    if game := _BETWEEN_DASHES.fullmatch(heading):
        return Role(f"game-{game[1]}", 1)
    role = _role(heading)
    return role if role.name else _role(_REMARK.sub("", heading))


def whose_ball(heading: str) -> str:
    """The role of the ball or frame that a heading such as `Frame 1 Bowler` gives the name for."""
    whose = _WHOSE.fullmatch(" ".join(words_of(_REMARK.sub("", heading))))
    return _role(whose[1]).name if whose else IGNORED


def words_of(heading: str) -> list[str]:
    return _WORD.findall(fold(_CAMEL_HUMP.sub(" ", heading[: 2 * _LONGEST_HEADING])))


def _role(heading: str) -> Role:
    if "%" in heading:
        return Role(IGNORED)
    if (role := _fixed_role(heading)).name:
        return role
    words = words_of(heading)
    if whose := _WHOSE.fullmatch(" ".join(words)):
        return Role("ball-by" if _role(whose[1]).name.startswith(("frame", "ball")) else IGNORED)
    words = [_NUMBER_WORDS.get(word, word.rstrip("stndrh") if word[0].isdigit() else word) for word in words]
    # Only the gap between two numbers means anything: `Frame 1-2` is not `Frame 12`.
    text = re.sub(r"(?<=\d) (?=\d)", "_", " ".join(words)).replace(" ", "")
    if lettered := _LETTERED_BALL.fullmatch(text):
        text = f"{lettered[1]}_{_BALL_LETTERS.get(lettered[2], 3)}"
    elif text in ("fill", "fillball", "bonusball", "bonusroll", "extraball"):
        return Role(f"frame-{FRAMES}-ball-3", 1)
    for pattern, template, rank in _NUMBERED:
        if found := pattern.fullmatch(text):
            name = template.format(*(int(group) for group in found.groups() if group))
            if name in LABELS:
                return Role(name, rank)
    return Role(IGNORED)
