"""A small season whose report can be followed on paper, and ways to read a report back."""

import io

from pypdf import PdfReader

from leagues.core.services.actors import COMMAND_LINE
from leagues.core.services.lineups import ensure_lineups
from leagues.core.services.outdating import touch_season
from leagues.models import Game, Match
from leagues.reports.printout.value import Printout
from leagues.reports.services.settings import add_recipients
from leagues.rules.match.record import GameRecord
from leagues.setup.services.seasons import set_archived
from tests.factories import doubles_season
from tests.writes import store_records

# Handicaps are Ann 63, Ben 45, Cat 54 and Dev 36. Game 1 is tied at 428; Pin Pals lose only game 2.
NIGHT = {"Ann": [150, 140, 200], "Ben": [170, 160, 190], "Cat": [158, 180, 150], "Dev": [180, 170, "absent"]}


def bowl(season, week, scores=NIGHT):
    """Enter games by bowler's name, from game 1 on. None clears a game."""
    match = Match.objects.get(week__season=season, week__number=week)
    ensure_lineups(match)
    records = {}
    for name, games in scores.items():
        for number, score in enumerate(games, 1):
            game = Game.objects.get(side__match=match, player__name=name, number=number)
            entered = {"status": "absent"} if score == "absent" else {"total": score}
            records[game] = GameRecord(game.player_id, **entered)
    store_records(records)


def bowled_season(*addresses, is_archived=False, **fields):
    """Three weeks of doubles, with the first bowled, and these recipients."""
    season = doubles_season(weeks=3, **fields)
    bowl(season, 1)
    add_recipients(season.league, addresses=addresses, actor=COMMAND_LINE)
    set_archived(season=season, archived=is_archived, actor=COMMAND_LINE)
    return season


def change(season, rows, **fields):
    assert rows.update(**fields)
    touch_season(season.pk)


def tables(printout, section_title):
    """A section's tables by title, as they are shown."""
    section = next(each for each in printout.sections if each.title.startswith(section_title))
    return {table.title: table.shown for table in section.tables}


def printout_of(report):
    return Printout.from_json(report.content)


def notes(report):
    return {note.title: list(note.lines) for note in printout_of(report).notes}


def pdf_pages(content):
    """Each page's text, on one line."""
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(content)).pages]
