"""What can be told only of whole teams, once everything is read."""

from collections import Counter
from statistics import mean, median, pstdev

from leagues.rules.names import name_key
from leagues.rules.settings import MAX_LINEUP
from leagues.setup.sheets.builder import AS_PRINTED, KEEP, Builder, sentence
from leagues.setup.sheets.values import Sheet, SheetTeam

_PINS = {"scratch_pins": "No, they are scratch pins", "handicap_pins": "Yes, they include it"}
_DROP_LIMIT = "These averages are a little above what their pins and games make, as under a drop limit."
_FEWEST_TEAMS, _CLEARLY = 4, 1.8
_MOST_ON_A_TEAM = 3 * MAX_LINEUP


def check_teams(builder: Builder) -> None:
    sheet = builder.sheet
    is_team = [not team.is_substitutes and name_key(team.name) != "bye" for team in sheet.teams]
    sheet.teams = [team for team, counts in zip(sheet.teams, is_team, strict=True) if counts or team.bowlers]
    if lines := "\n".join(line.text for line in builder.held_up):
        builder.questions.ask("drop-limit", _DROP_LIMIT, {KEEP: "They are right as printed"}, hint=lines)
    if not builder.ranked:
        return
    _settle_pins(builder)
    teams = [team for team in sheet.teams if not team.is_substitutes]
    names = Counter(name_key(team.name) for team in teams)
    twice = {team.name for team in teams if names[name_key(team.name)] > 1}
    sheet.faults += [f"Two teams have the name {name}. Correct one of them." for name in sorted(twice)]
    if not sheet.bowlers:
        builder.questions.ask(
            "no-bowlers", "No bowlers were found on this sheet.", {KEEP: "Go on without them"}
        )
        return
    usual = median(len(team.bowlers) for team in teams)
    for team in teams:
        size, line = len(team.bowlers), builder.team_lines.get(id(team))
        if not size:
            doubt = "has no bowlers"
        elif size > min(2 * usual + 2, _MOST_ON_A_TEAM):
            doubt = f"has {size} bowlers, and most teams {usual:.0f}"
        elif not team.standing and not line:
            doubt = "has no row in the standings"
        else:
            continue
        text = sentence(line.place if line else None, f"{team.name} {doubt}")
        builder.questions.ask(f"team:{team.name}:{size}", text, AS_PRINTED, hint=line.text if line else "")


def _settle_pins(builder: Builder) -> None:
    """Whether a column that is headed only `Pins` includes the handicap."""
    tables = [figures for team in builder.ranked for figures in (team.standing, team.year, team.segment)]
    lacking = [role for role in _PINS if not any(role in figures for figures in tables)]
    role = ""
    if lacking and any(figures.get("pins") for figures in tables):
        usual = lacking[0] if len(lacking) == 1 else _shown_by_rosters(builder.sheet, builder.ranked)
        question = "Do the teams’ pins include handicap?"
        role = builder.questions.ask("team-pins", question, _PINS, usual) or "handicap_pins"
    for figures in tables:
        if (pins := figures.pop("pins", None)) is not None and role:
            figures[role] = pins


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
