"""Whether a column that is headed only `Pins` includes the handicap."""

from statistics import mean, pstdev

from leagues.setup.sheets.builder import Builder
from leagues.setup.sheets.values import Sheet, SheetTeam

_CHOICES = {"scratch_pins": "No, they are scratch pins", "handicap_pins": "Yes, they include it"}
_FEWEST_TEAMS = 4
_CLEARLY = 1.8


def settle_pins(builder: Builder) -> None:
    teams = builder.ranked
    tables = [figures for team in teams for figures in (team.standing, team.year, team.segment)]
    if any(figures.get("pins") for figures in tables):
        others = [role for role in _CHOICES if not any(role in figures for figures in tables)]
        usual = others[0] if len(others) == 1 else _shown_by_rosters(builder.sheet, teams)
        role = (
            builder.questions.ask("team-pins", "Do the teams’ pins include handicap?", _CHOICES, usual)
            if others
            else ""
        )
        for figures in (each for each in tables if others and "pins" in each):
            figures[role or "handicap_pins"] = figures["pins"]
    for figures in tables:
        figures.pop("pins", None)


def _shown_by_rosters(sheet: Sheet, teams: list[SheetTeam]) -> str:
    """A team's pins go up with its bowlers' averages, or else with those and their handicaps."""
    if sheet.shown and not any(each.figures.get("handicap") for each in sheet.shown.values()):
        return "scratch_pins"
    scratch, with_handicap = [], []
    for team in teams:
        rows = [sheet.shown[bowler.entry].figures for bowler in team.bowlers if bowler.carried_games]
        games, pins = sum(row["games"] for row in rows), sum(row.get("pins", 0) for row in rows)
        if pins and team.standing.get("pins"):
            handicap = sum(row["games"] * row.get("handicap", 0) for row in rows)
            scratch.append(float(team.standing["pins"]) * games / pins)
            with_handicap.append(float(team.standing["pins"]) * games / max(pins + handicap, 1))
    if len(scratch) < _FEWEST_TEAMS:
        return ""
    one, other = (pstdev(ratios) / mean(ratios) for ratios in (scratch, with_handicap))
    return "scratch_pins" if one * _CLEARLY < other else "handicap_pins" if other * _CLEARLY < one else ""
