"""Print an invented league as a PDF, in a layout that a seed chooses."""

import io
from dataclasses import dataclass
from decimal import Decimal
from random import Random

from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from leagues.tables.pdf import tables_of
from leagues.tables.pdf_words import read_pages

_FIRST = ["Ann", "Bo", "Cyrus", "Dee", "Eli", "Fern", "Gil", "Hal", "Ida", "Jo", "Kit", "Lane", "Max", "Noor"]
_LAST = ["Lee", "Okafor", "Diaz", "Rao", "Ng", "van Dyke", "O'Hara Jr.", "Wu", "Petrov", "Kim", "J. Holt"]
_TEAMS = [
    *("Pin Pals", "Club 300", "3 Amigos", "*Alley Cats", "(WC) Otters", "Lucky 7", "Split Happens", "Wrens"),
    *("High Rollers", "Gutter Gang #2", "The A Team", "Strike Out", "Team 13", "No Name", "Bits & Bobs"),
]
# By role: in English, in English on two lines, and in a language that the reader does not know.
_TEAM_HEADINGS = {
    "place": ("Place", "Place", "Hely"),
    "number": ("#", "#", "Szám"),
    "team": ("Team", "Team Name", "Csapat"),
    "won": ("Won", "Points/Won", "Nyert"),
    "lost": ("Lost", "Points/Lost", "Vesztett"),
    "unearned": ("Unearned", "UnEarned/Points", "Elmaradt"),
    "percent": ("Pct", "%/Won", "Arány"),
    "scratch_pins": ("Scratch Pins", "Scratch/Pins", "Fa"),
    "handicap_pins": ("Pins+HDCP", "Pins +/HDCP", "Összfa"),
    "high_game": ("HSG", "High/Game", "Legjobb"),
    "high_series": ("HSS", "High/Sers", "Sorozat"),
}
_BOWLER_HEADINGS = {
    "id": ("ID", "ID #", "Kód"),
    "name": ("Bowler", "Name", "Játékos"),
    "average": ("Avg", "Ave", "Átlag"),
    "handicap": ("Hcp", "HDCP", "Elony"),
    "pins": ("Pins", "Total/Pins", "Fa"),
    "games": ("Games", "Gms", "Játék"),
    "high_game": ("HG", "High/Game", "Legjobb"),
    "high_series": ("HS", "High/Sers", "Sorozat"),
}
_FONT, _SIZE, _PAGE = "Helvetica", 8, (1000, 700)


@dataclass
class League:
    """Rows by role. A team's `bowlers` are rows too."""

    teams: list[dict]
    substitutes: list[dict]
    week: int


def invented_league(random):
    week, size = random.randint(1, 30), random.randint(2, 5)
    names = [f"{first} {last}" for first in _FIRST for last in _LAST]
    random.shuffle(names)

    def bowler():
        games = 3 * random.choice([0, *range(week // 2 + 1, week + 1), week, week])
        skill = random.randint(110, 215)
        pins = games * skill + random.randrange(games or 1)
        average = f"bk{skill + random.randint(-15, 15)}" if games < 9 else skill
        high = min(skill + random.randint(15, 70), 300) if games else 0
        return {
            "id": random.randint(1, 400),
            "name": names.pop(),
            "average": average,
            "handicap": max(220 - int(str(average).removeprefix("bk")), 0) * 9 // 10,
            "pins": pins,
            "games": games,
            "high_game": high,
            "high_series": pins if games < 4 else min(3 * skill + random.randint(20, 90), 3 * high),
        }

    teams, offered = [], week * random.choice([4, 7, 20])
    for number, name in enumerate(random.sample(_TEAMS, 2 * random.randint(2, 7)), 1):
        won = Decimal(random.randint(0, 2 * offered)) / 2
        unearned = min(offered - won, random.choice([0] * 7 + [3]))
        scratch = 3 * week * size * random.randint(130, 190) + random.randint(0, 99)
        high = scratch // (3 * week) + random.randint(20, 90)
        teams.append(
            {
                "number": number,
                "team": name,
                "won": won,
                "lost": offered - won - unearned,
                "unearned": unearned,
                "percent": f"{100 * won / offered:.1f}",
                "scratch_pins": scratch,
                "handicap_pins": scratch + 3 * week * size * random.randint(25, 70),
                "high_game": high,
                "high_series": min(scratch, 3 * high - random.randint(20, 90)),
                "division": "",
                "bowlers": [bowler() for _ in range(size + random.choice([0, 0, 1]))],
            }
        )
    if len(teams) > 5 and random.random() < 0.4:
        for team in teams:
            team["division"] = "Teams 1-3" if team["number"] < 4 else "Upper Lanes"
    teams.sort(key=lambda team: (team["division"], -team["won"]))
    for team in teams:
        team["place"] = [each for each in teams if each["division"] == team["division"]].index(team) + 1
    return League(teams, [bowler() for _ in range(random.choice([0, 2, 9]))], week)


class Printer:
    """`team_roles` and `bowler_roles` are the columns that it prints."""

    def __init__(self, league, random):
        self.league, self.random = league, random
        self.language = random.randrange(3)
        self.blanks_zeros, self.across = random.random() < 0.5, random.choice([1, 2])
        self.gap, self.groups = random.randint(7, 20), random.random() < 0.3
        highs = ["high_game", "high_series"]
        self.team_roles = self._order(
            ["place", *["number"] * random.randrange(2)],
            "team",
            [["won", "lost", "unearned"], ["scratch_pins"], ["handicap_pins"]],
            [["percent"], highs],
        )
        self.bowler_roles = self._order(
            ["id"] * random.randrange(2), "name", [["average"], ["pins"], ["games"]], [["handicap"], highs]
        )
        self.file = io.BytesIO()
        self.canvas, self.y, self.page = Canvas(self.file, _PAGE), 0, 0

    def _order(self, lead, name, always, sometimes):
        groups = [*always, *(group for group in sometimes if self.random.random() < 0.6)]
        self.random.shuffle(groups)
        return [*lead, name, *(role for group in groups for role in group)]

    def _text(self, role, value):
        if not value and self.blanks_zeros:
            return ""
        if isinstance(value, Decimal):
            return f"{value.normalize():f}".replace("0.5", "½" if value < 1 else "0½").replace(".5", "½")
        return f"{value:,}" if "pins" in role and self.groups else str(value)

    def _line(self, *words, heading=None):
        if self.y < 50:
            self.page += 1
            if self.page > 1:
                self.canvas.showPage()
            self.canvas.setFont(_FONT, _SIZE)
            self.canvas.drawString(30, 670, f"Week {self.league.week + 1} of 36")
            self.canvas.drawString(300, 670, "Tuesday Mixed")
            self.canvas.drawString(600, 670, f"Page {self.page}")
            self.y = 650
            for line in heading or ():
                self._line(*line)
        for x, text, is_right in words:
            (self.canvas.drawRightString if is_right else self.canvas.drawString)(x, self.y, text)
        self.y -= 11

    def _columns(self, roles, headings, rows):
        """The lines of a heading, a function that gives a row's words, and the table's width."""
        places, x = {}, 30
        labels = {role: ["", *headings[role][self.language].split("/")][-2:] for role in roles}
        for role in roles:
            texts = [*labels[role], *(self._text(role, row[role]) for row in rows)]
            width = max(stringWidth(text, _FONT, _SIZE) for text in texts)
            is_right = role not in ("team", "name")
            places[role], x = (x + width * is_right, is_right), x + width + self.gap

        def words(texts, left=0):
            return [(left + places[role][0], texts[role], places[role][1]) for role in roles if texts[role]]

        def heading(lefts):
            lines = ({role: labels[role][at] for role in roles} for at in (0, 1))
            return [[word for left in lefts for word in words(line, left)] for line in lines]

        return heading, lambda row, left=0: words({it: self._text(it, row[it]) for it in roles}, left), x

    def pdf(self):
        league = self.league
        heading, words, _ = self._columns(self.team_roles, _TEAM_HEADINGS, league.teams)
        self._line((200, "Team Standings", False))
        for line in heading([0]):
            self._line(*line)
        for team in league.teams:
            if team["division"] and team["place"] == 1:
                self._line((30, team["division"], False))
            self._line(*words(team))
        bowlers = [each for team in league.teams for each in team["bowlers"]]
        heading, words, width = self._columns(
            self.bowler_roles, _BOWLER_HEADINGS, bowlers + league.substitutes
        )
        lefts = [max(width, 160) * at for at in range(self.across)]
        teams = sorted(league.teams, key=lambda team: team["number"])
        blocks = [(f"{team['number']} - {team['team']}", team["bowlers"]) for team in teams]
        self.y -= 11
        for line in heading(lefts):
            self._line(*line)
        for at in range(0, len(blocks), self.across):
            side_by_side = list(zip(lefts, blocks[at : at + self.across], strict=False))
            if self.y < 130:
                self.y = 0
            self._line(
                *((30 + left, title, False) for left, (title, _) in side_by_side), heading=heading(lefts)
            )
            for row in range(max(len(rows) for _, (_, rows) in side_by_side)):
                self._line(
                    *(it for left, (_, rows) in side_by_side if rows[row:] for it in words(rows[row], left))
                )
        if league.substitutes:
            self._line((120, "Temporary Substitutes", False))
            for line in heading([0]):
                self._line(*line)
            for row in league.substitutes:
                self._line(*words(row), heading=heading([0]))
        self.canvas.save()
        return self.file.getvalue()


def printed(seed):
    random = Random(seed)
    return Printer(invented_league(random), random)


def tables_in(pdf):
    """Read in this process, which is quicker than starting a capped one."""
    return tables_of([page.words for page in read_pages(pdf)])
