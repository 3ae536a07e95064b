"""What the titles in a recap say: when it was bowled, and whose each block is."""

import re
from collections.abc import Collection, Mapping, Sequence

from leagues.exchange.spreadsheets.cells import week_in_title
from leagues.exchange.spreadsheets.sections import title_of
from leagues.exchange.spreadsheets.values import ReadOptions
from leagues.rules.names import fold, spaceless_key
from leagues.tables.dates import date_in_title
from leagues.tables.faults import Place
from leagues.tables.printed import Printed
from leagues.tables.questions import Questions

# `7 - Otters`, `Team 7` or `Team code/name 7`, but not `Lane 7`, a date, or a row of points.
_TEAM_NUMBER = re.compile(
    r"(?:^|#|\b(?:team|mannschaft|equipe|equipo|lag)\b(?: (?:code|no|nr|number)\S*)?\W*)"
    r"(\d{1,3})(?!\w|[-.,/:]\d| \d+(?: |$))"
)
_OWN_TEAMS = "own"


def nights_by_place(
    pages: Sequence[Sequence[Printed]],
    names: Mapping[str, str],
    bowlers: Collection[Place],
    questions: Questions,
) -> dict[Place, tuple[str, str]]:
    """The date and the week of each bowler's line, as the nearest titles above it give them."""
    nights, night = {}, ("", "")
    for page in pages:
        titles = [title_of(names[page[0].place.worksheet])]
        night = ("", "") if page[0].is_grid else night  # A worksheet does not go on from the one before.
        for line in page:
            if line.place not in bowlers:
                titles += [line.text, *(cell.text for cell in line.cells if not cell.text.isdigit())]
                continue
            dates = list(dict.fromkeys(filter(None, map(date_in_title, titles))))
            week = next(filter(None, map(week_in_title, titles)), "")
            if dates[1:]:
                text = f"There are several dates above {line.place}. When were the games bowled?"
                dates[0] = questions.ask(f"date:{dates[0]}", text, {it: it for it in dates}) or dates[0]
            if dates or week not in ("", night[1]):
                night = "".join(dates[:1]), week
            nights[line.place], titles = night, []
    return nights


def team_of(
    titles: Sequence[Printed],
    bowlers: Sequence[str],
    place: Place,
    options: ReadOptions,
    questions: Questions,
) -> str:
    """The name of a block's team. With none, each bowler is taken to be on their own."""
    texts = [fold(line.text) for line in titles]
    spoken = _spoken(" ".join(texts))
    numbers = {int(number) for text in texts for number in _TEAM_NUMBER.findall(text)}
    named = [team for team in options.teams if _spoken(team.name).strip() and _spoken(team.name) in spoken]
    named = [it for it in named if not any(it.name in other.name for other in named if other is not it)]
    headed = named or [team for team in options.teams if team.number in numbers]
    keys = set(map(spaceless_key, bowlers))
    rostered = [team for team in options.teams if keys & set(map(spaceless_key, team.bowlers))]
    likely = [team for team in headed if team in rostered or not rostered] if headed else rostered
    if len(likely) == 1 or not headed:
        return likely[0].name if len(likely) == 1 else ""
    choices = {str(team.number): team.name for team in (*headed, *rostered, *options.teams)}
    text = f"For which team did {', '.join(bowlers[:5])} bowl, from {place}?"
    answer = questions.ask(
        f"team:{bowlers[0]} {place}", text, choices | {_OWN_TEAMS: "Each for their own team"}
    )
    return choices.get(answer, "")


def _spoken(text: str) -> str:
    return " ".join(["", *re.findall(r"\w+", fold(text)), ""])
