"""From the lines of a whole file to its games: whose they are, which date, and which game of the night."""

import datetime
from collections import Counter

from leagues.exchange.spreadsheets.baker import team_of
from leagues.exchange.spreadsheets.cells import MOST_NUMBER
from leagues.exchange.spreadsheets.findings import Findings
from leagues.exchange.spreadsheets.people import join_spellings, part_namesakes, people_in
from leagues.exchange.spreadsheets.values import NOBODY, ReadOptions, ScoreFile, SheetGame
from leagues.tables.dates import settle_dates
from leagues.tables.faults import Fault, Place


def add_games(file: ScoreFile, findings: Findings, options: ReadOptions) -> None:
    lines = findings.lines
    written: dict[str, Place] = {}
    for line in (*lines, *findings.baker_lines):
        written.setdefault(line.date, line.place)
    dates, faults = settle_dates(written, options.date_order)
    file.faults += faults
    # So that one night is one, however its rows write the date.
    spellings = {date: text for text, date in dates.items()}
    if len(spellings) < len(dates):
        for own in (lines, findings.baker_lines):
            own[:] = [it._replace(date=spellings[dates[it.date]]) if it.date in dates else it for it in own]
    part_namesakes(findings)
    people = people_in(findings.appearances, file.faults)
    file.alike = join_spellings(people, findings)
    lines = lines + findings.baker_lines
    first_number = 0 if any(line.number == 0 for line in lines) else 1
    highest: Counter[tuple[str, datetime.date | None, int | None]] = Counter()
    for line in lines:
        person = team_of(line) if line.thrown_by else people.get(line.who)
        date = dates.get(line.date) if line.date else options.date
        thrown_by = tuple(people[who] for who in line.thrown_by if who in people) if line.thrown_by else ()
        if person is None or len(thrown_by) < len(line.thrown_by) or (line.date and not date):
            continue
        if not date and line.week is None:
            file.faults.append(Fault("this row has neither a date nor a week number", line.place))
            continue
        night = (person.key or line.team, date, line.week)
        before = highest[night] if line.number is None else line.number - first_number
        if person is NOBODY and line.width > 1:
            before = 0  # A second row of vacancies is another position, not a second series.
        if before + line.width > MOST_NUMBER:
            file.faults.append(Fault(f"{person.name} has too many games on one date", line.place))
            return
        highest[night] = max(highest[night], before + line.width)
        side = line.team, line.position, line.in_place_of
        for number, score in line.scores:
            game = SheetGame(line.place, person, date, before + number, score, line.scoring, line.week, *side)
            if thrown_by:
                file.baker_games.append(game._replace(thrown_by=thrown_by))
            else:
                file.games.append(game)
