"""Leagues are printed in random layouts. Each reads right, or stops."""

import pytest

from leagues.setup.sheets import read_sheet
from tests.leagues.setup.sheets.layouts import printed, tables_in

_CARRIED = ("won", "lost", "unearned", "scratch_pins", "handicap_pins", "high_game", "high_series")
_OF_BOWLERS = ("name", "average", "pins", "games", "high_game", "high_series")


def as_printed(printer):
    def bowlers(rows):
        roles = [role for role in _OF_BOWLERS if role in printer.bowler_roles]
        return [[str(row[role]).removeprefix("bk") for role in roles] for row in rows]

    teams = {
        team["team"]: (
            team["number"],
            team["division"],
            [team[role] * (role in printer.team_roles) for role in _CARRIED],
            bowlers(team["bowlers"]),
        )
        for team in printer.league.teams
    }
    substitutes = bowlers(printer.league.substitutes)
    return teams | ({"Substitutes": (None, "", [0] * len(_CARRIED), substitutes)} if substitutes else {})


def as_read(sheet, printer):
    def row(bowler):
        figures = {"name": bowler.name, **sheet.shown[bowler.entry].figures}
        return [str(figures.get(role, 0)) for role in _OF_BOWLERS if role in printer.bowler_roles]

    return {
        team.name: (
            team.number,
            team.division,
            [team.standing.get(role, 0) for role in _CARRIED],
            list(map(row, team.bowlers)),
        )
        for team in sheet.teams
    }


def copied(tables):
    """As a browser copies a PDF: a row on a line, with single spaces."""
    return "\n".join(" ".join(row.cells) for table in tables for row in table.rows)


@pytest.mark.parametrize("first_seed", [0, 12])
def test_a_pdf_and_its_copied_text_read_right_or_stop(first_seed):
    ready = 0
    for seed in range(first_seed, first_seed + 12):
        printer = printed(seed)
        tables = tables_in(printer.pdf())
        for source in (tables, copied(tables))[: 3 - printer.across]:
            sheet = read_sheet(source)
            assert not sheet.is_ready or as_read(sheet, printer) == as_printed(printer), seed
            ready += sheet.is_ready and source is tables
    assert ready >= 9
