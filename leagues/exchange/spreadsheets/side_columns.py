"""The columns beside the scores: those that check them, or change what they mean.

They are looked for only among the columns left over, so `Absent` in a row of scores never makes it a heading.
"""

import re
from collections.abc import Sequence

from leagues.exchange.spreadsheets.cells import is_unworked, ordinal, pins_in
from leagues.exchange.spreadsheets.headings import IGNORED, LABELS, Role, role_finder, role_of, words_of
from leagues.tables.figures import number_in

YES = frozenset(("yes", "y", "true", "t", "1", "x", "✓", "✔", "☑", "ja", "j", "oui", "si", "sí", "wahr"))
NO = frozenset(("no", "n", "false", "f", "0", "☐", "nein", "non", "nee", "falsch"))

HANDICAP = "h(?:andi)?d?ca?p(?:ped)?|hdc|hc"
_WITH = "with|w|incl|including|includes|included|inc|plus|and|[+]"
_SERIES = "(?:series|sers?|serie|sum|summe)"
_SPELLINGS = {
    "series": (
        f"ss|scr(?:atch)?(?:{_SERIES}|total|tot)|(?:{_SERIES}|total)scr(?:atch)?",
        f"(?:total)?{_SERIES}(?:total|score|pins)?|(?:\\dgames?|night|nightly|day|daily)(?:total|{_SERIES})",
        "total|tot|gesamt|totaal|totalscore|(?:total)?(?:pins|pinfall)|scratch|score|set",
        f"(?:{HANDICAP})(?:{_SERIES}|total)|(?:{_SERIES}|total)(?:{_WITH})(?:{HANDICAP})",
    ),
    "average": (
        "(?:night|nightly|series|day|daily|todays?|session|week|weekly)(?:average|avg|ave)",
        "average|avg|ave|mean|schnitt|moyenne|promedio",
    ),
    "handicap": (HANDICAP,),
    "games": ("(?:#|#of|total|noof|numberof|num)?(?:games|gms)(?:bowled|played)?|gp|spiele",),
    "position": (
        "(?:lineup|bowling)(?:position|pos|order)?|(?:position|pos)(?:#|no|number)?",
        "order|slot|spot",
    ),
    "frames-bowled": ("framesbowled",),
    "status": ("(?:score|game|bowler|player|entry)?(?:status|type|kind|flag)|attendance|subblind|blindsub",),
    "absent": (
        "(?:is|was)?(?:absent|absentee|absence|abs|blind)(?:blind|absent|score|flag)?(?:used)?(?:yn|x|1yes)?"
        "|noshow|dnb|didnotbowl|abwesend|ausente",
    ),
    "present": ("(?:is|was)?(?:present|attended|here|bowled|played)(?:yn)?",),
    "vacant": ("(?:is)?(?:vacant|vacancy)(?:yn)?",),
    "pacer": ("(?:is)?(?:pacer|pacebowler)(?:yn)?",),
    "dummy": ("dummy",),
    "injured": ("injured",),
    "substitute": ("(?:is|was)?(?:sub|substitute|subbed|subbing)(?:for|name)?(?:yn)?",),
    "with-handicap": (f"(?:{_WITH})(?:{HANDICAP})|(?:{HANDICAP})(?:{_WITH}|added|applied)",),
    "remarks": ("notes?|comments?|remarks?|memo|role",),
}
_spelled = role_finder(_SPELLINGS)
_ONE_COLUMN_ONLY = ("series", "average", "handicap", "games", "position", "frames-bowled")
_OF_ONE_GAME = re.compile(r"(?:game|gm|g)?(\d)([a-z]+)|([a-z]+?)(?:game|gm|g)?(\d)")
_LEAVE_WORDS = {"leave", "leaves", "left", "pins", "standing", "remaining", "after"}


def add_side_roles(
    roles: list[str], free: Sequence[int], headings: Sequence[str], samples: Sequence[Sequence[str]]
) -> None:
    """Give a role to each of the `free` columns that has none, if its heading and cells suggest one."""
    found = {
        column: _side_role(headings[column], samples[column], by_frame="frame-number" in roles)
        for column in free
        if not roles[column] and samples[column]
    }
    for column, role in sorted(found.items(), key=lambda item: item[1].rank):
        if role.name not in _ONE_COLUMN_ONLY or role.name not in roles:
            roles[column] = role.name
    # `Game 1, Status, Game 2, Status`
    for column, role in found.items():
        game = roles[column - 1].removeprefix("game-")
        if headings.count(headings[column]) > 1 and f"{role.name}-{game}" in LABELS:
            roles[column] = f"{role.name}-{game}"


def role_with_handicap(heading: str) -> str:
    """The role of a column such as `Game 1 with handicap`, had it been scratch."""
    words = words_of(heading)
    rest = [word for word in words if not re.fullmatch(f"{HANDICAP}|{_WITH}", word)]
    has_handicap = any(re.fullmatch(HANDICAP, word) for word in words)
    role = role_of(" ".join(rest)).name if has_handicap else IGNORED
    return role if role == "score" or role.startswith("game-") else IGNORED


def _side_role(heading: str, cells: Sequence[str], *, by_frame: bool) -> Role:
    words = words_of(heading)
    text = "".join(words)
    if "%" in heading:
        return Role(IGNORED)
    if re.fullmatch(HANDICAP, text) and all(
        cell.lower() in YES | NO and not cell.isdigit() for cell in cells
    ):
        return Role("handicapped")
    if (role := _spelled(heading)).name:
        return role if _fits(role.name, cells) else Role(IGNORED)
    if found := _OF_ONE_GAME.fullmatch(text):
        name = f"{_spelled(found[2] or found[3]).name}-{found[1] or found[4]}"
        if name in LABELS:
            return Role(name)
    return Role(_leave_role(words, by_frame=by_frame) if _LEAVE_WORDS & set(words) else IGNORED)


def _fits(role: str, cells: Sequence[str]) -> bool:
    match role:
        case "series":
            return any(pins_in(cell) is not None or is_unworked(cell) for cell in cells)
        case "average" | "handicap":
            return any(number_in(cell) is not None for cell in cells)
        case "games" | "position":
            return any(ordinal(cell) is not None for cell in cells)
        case "absent":  # With a 2 in it, it counts absences.
            return not any(len(cell) == 1 and cell in "23456789" for cell in cells)
        case "with-handicap" | "present":
            return any(cell.lower() in YES | NO for cell in cells)
    return True


def _leave_role(words: Sequence[str], *, by_frame: bool) -> str:
    rest = " ".join(word for word in words if word not in _LEAVE_WORDS)
    numbers = re.findall(r"\d+", role_of(rest).name)
    if by_frame:
        name = f"leave-{(numbers or [rest or 1])[0]}"
    elif role_of(rest).name.startswith("frame-") and numbers:
        name = f"leave-{numbers[0]}-{[*numbers, 1][1]}"
    else:
        return IGNORED
    return name if name in LABELS else IGNORED
