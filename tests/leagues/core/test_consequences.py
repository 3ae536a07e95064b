"""A preview follows from what a change does, whichever page or command makes it."""

import io
from datetime import timedelta

import pytest
from django.core.management import call_command

from leagues.core.queries.facts import load_facts
from leagues.core.queries.replays import season_result
from leagues.core.services.actors import COMMAND_LINE
from leagues.exchange.season_file.writer import export_season
from leagues.models import Game, ImportBatch, Match, Registration, Team
from leagues.nights.services.closing import close_week, reopen_week
from leagues.nights.services.match_changes import set_date
from tests.factories import FIRST_NIGHT, RegistrationFactory
from tests.leagues.nights.paper import NIGHT, enter, match_of
from tests.reporting import change
from tests.sheets import SheetClient, message
from tests.writes import ASKED, preview_of


def ann():
    return Registration.objects.get(player__name="Ann")


def anns_game(week=1):
    return Game.objects.get(player__name="Ann", side__match__week__number=week, number=1)


def move_week_two_past_a_make_up(season, tab):
    set_date(
        match_id=match_of(season).pk, date=FIRST_NIGHT + timedelta(9), postponed=False, actor=COMMAND_LINE
    )
    return tab("edit_week", season.slug, 2).fill("week", date=str(FIRST_NIGHT + timedelta(10)))


def merge_in_a_duplicate(season, tab):
    duplicate = RegistrationFactory(season=season, needs_confirming=True, carried_pins=900, carried_games=3)
    change(season, Registration.objects.filter(pk=duplicate.pk), position=0)
    return tab("edit_bowler", season.slug, duplicate.pk).fill("identify", player=ann().player_id)


CORRECTIONS = {
    "an entering average": lambda season, tab: tab("edit_bowler", season.slug, ann().pk).fill(
        entering_average="100"
    ),
    "pins carried in": lambda season, tab: tab("edit_bowler", season.slug, ann().pk).fill(
        carried_pins="900", carried_games="3"
    ),
    "points carried in": lambda season, tab: tab("edit_team", season.slug, Team.objects.last().pk).fill(
        carried_won="9"
    ),
    "a pasted roster": lambda season, tab: (
        tab("paste_rosters", season.slug).submit(text="Pin Pals: Ann 100, Eve 150").fill("add")
    ),
    "a week's date": move_week_two_past_a_make_up,
    "the admin": lambda season, tab: tab("admin:leagues_game_change", anns_game().pk).fill(
        score="50", reason="Typo"
    ),
    "a merge": merge_in_a_duplicate,
}


@pytest.mark.parametrize("fill", CORRECTIONS.values(), ids=CORRECTIONS)
def test_what_alters_a_closed_week_is_previewed_needs_a_reason_and_reverts(season, tab, fill):
    form = fill(season, tab)
    facts = load_facts(season)
    preview = form.send()
    assert "What else it changes" in preview.text
    assert "Give a reason" in preview.apply("").text
    if fill is not merge_in_a_duplicate:  # Nothing was typed.
        assert not preview.submit("edit").is_preview
    assert load_facts(season) == facts

    preview.apply("From the book")
    assert load_facts(season) != facts
    history = tab("season_changes", season.slug)
    assert "From the book" in history.text
    history.submit(route="revert_change").apply()
    assert load_facts(season) == facts


def test_what_alters_nothing_settled_takes_no_extra_step(season, tab):
    set_date(match_id=match_of(season, 3).pk, date=None, postponed=True, actor=ASKED)
    enter(match_of(season, 4), actor=ASKED)
    close_week(week=season.weeks.get(number=4), actor=ASKED)
    set_date(match_id=match_of(season, 3).pk, date=FIRST_NIGHT + timedelta(30), postponed=False, actor=ASKED)
    assert enter(match_of(season, 3), actor=ASKED)
    assert "is saved" in tab("edit_bowler", season.slug, ann().pk).submit(name="Anne", team="").text
    assert "is added" in tab("add_bowler", season.slug).submit(name="Eve", entering_average="120").text
    eve = Registration.objects.get(player__name="Eve")
    assert "is saved" in tab("edit_bowler", season.slug, eve.pk).submit(entering_average="130").text


def test_a_late_recap_that_feeds_a_closed_week_is_previewed(season):
    enter(match_of(season, 4))
    close_week(week=season.weeks.get(number=4), actor=COMMAND_LINE)
    preview = preview_of(lambda actor: enter(match_of(season, 3), ["250", *NIGHT[1:]], actor=actor))
    assert "Ann, handicap, week 4: 63 → 53" in map(str, preview.consequences[season])


def test_a_preview_says_who_would_win_the_first_half(season):
    change(season, season.weeks.filter(number__gt=1), segment=2)
    preview = preview_of(lambda actor: enter(match_of(season), ["50", "50", "50"], actor=actor))
    assert str(next(iter(preview.consequences[season]))) == "First half, winner: Pin Pals → Alley Cats"


def test_moving_the_restart_is_previewed_if_it_reopens_a_half(season, tab):
    change(season, season.weeks.filter(number__gt=2), segment=2)
    assert "First half" in tab("edit_week", season.slug, 3).submit("week", restarts=None).text


def test_the_lanes_cannot_alter_what_is_settled(season):
    reopen_week(week=season.weeks.get(number=1), actor=COMMAND_LINE)
    enter(match_of(season), {0: ""})
    captain = SheetClient.captain(match_of(season)).bowl("x" * 11)
    refusal = captain.send("x")
    assert (refusal.status_code, refusal["Refusal-Code"]) == (422, "settled")
    assert "secretary" in message(refusal)
    assert (anns_game().total, anns_game().rolls.count()) == (None, 11)


def test_a_match_that_the_season_left_behind_is_bowled_as_a_make_up(season):
    enter(match_of(season, 4))
    close_week(week=season.weeks.get(number=4), actor=COMMAND_LINE)
    before = season_result(season).weeks[4]
    captain = SheetClient.captain(match_of(season, 3)).bowl("x" * 24)
    assert Match.objects.get(sheet=captain.sheet).date == season.league.today()
    assert season_result(season).weeks[4] == before


def test_the_last_ball_of_a_make_up_can_be_undone_that_night(season):
    match = match_of(season, 3)
    enter(match_of(season, 4))
    set_date(match_id=match.pk, date=season.league.today(), postponed=False, actor=COMMAND_LINE)
    enter(match, ["", *NIGHT[1:]])
    captain = SheetClient.captain(match).bowl("x" * 12)
    assert season_result(season).matches[match.pk].finished
    captain.bowl(["undo", "9"])
    assert anns_game(3).total == 299


def run(*arguments):
    printed = io.StringIO()
    call_command(*map(str, arguments), stdout=printed)
    return printed.getvalue()


def test_the_pages_after_a_correction_start_with_its_replay(season, django_assert_num_queries):
    enter(match_of(season), ["50"], reason="Misread")
    with django_assert_num_queries(1):
        result = season_result(season)
    assert result.facts == load_facts(season)


def test_commands_print_what_a_page_would_preview(season, tmp_path):
    expected = preview_of(lambda actor: enter(match_of(season), ["50"], actor=actor)).consequences[season]
    lines = "".join(f"  {each}\n" for each in expected)
    sheet, file = tmp_path / "fix.csv", tmp_path / "season.json"
    sheet.write_text(f"Date,Bowler,Game,Score\n{FIRST_NIGHT},Ann,1,50\n")
    command = ("import_scores", sheet, "--season", season.slug, "--on-conflict", "replace")
    facts = load_facts(season)
    assert lines in run(*command, "--dry-run")
    assert load_facts(season) == facts
    assert lines in run(*command, "--reason", "Misread")
    assert season.changes.first().reason == "Misread"
    file.write_text(export_season(season))

    assert "Ann, handicap, week 2: 93 → 63" in run("undo_import", ImportBatch.objects.get().pk)
    assert lines in run("import_season", file, "--replace", "--dry-run")
    assert load_facts(season) == facts
    assert lines in run("import_season", file, "--replace")
    assert anns_game().total == 50


def test_a_command_with_no_reason_logs_its_file(season, tmp_path):
    sheet = tmp_path / "fix.csv"
    sheet.write_text(f"Date,Bowler,Game,Score\n{FIRST_NIGHT},Ann,1,50\n")
    run("import_scores", sheet, "--season", season.slug, "--on-conflict", "replace")
    assert season.changes.first().reason == "Imported from fix.csv"


def test_an_import_into_a_closed_week_is_previewed_on_its_page(season, tab):
    sheet = io.BytesIO(f"Date,Bowler,Game,Score\n{FIRST_NIGHT},Ann,1,50\n".encode())
    sheet.name = "fix.csv"
    page = tab("import_scores").submit("import", file=sheet, season=season.slug)
    conflict = next(name for form in page.forms for name in form.kinds if name.startswith("conflict-"))
    preview = page.submit("import", **{conflict: "replace"})
    assert ("handicap, week 2" in preview.text, anns_game().total) == (True, 150)
    undoing = preview.apply().submit(route="undo_import")
    assert ("handicap, week 2" in undoing.text, anns_game().total) == (True, 50)
    undoing.apply()
    assert anns_game().total == 150
