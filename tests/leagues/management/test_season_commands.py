import csv
import io
import json

import pytest
from django.core.management import CommandError, call_command

from leagues.core.queries.books import books_of
from leagues.core.queries.pots import night_of_pots, pot_books
from leagues.core.queries.replays import season_result
from leagues.models import Game, League, Player, Roll, Season, Side
from leagues.rules.playoffs.places import champions
from leagues.rules.season.clinch import Outlook
from leagues.standings.queries.live import live_standings
from tests.books import start_books
from tests.leagues.exchange.season_samples import GAME, sample, with_value

pytestmark = pytest.mark.django_db


def run(*args):
    out = io.StringIO()
    call_command(*args, stdout=out)
    return out.getvalue()


@pytest.fixture
def import_document(tmp_path):
    def import_document(document, *options):
        path = tmp_path / "season.json"
        path.write_text(json.dumps(document))
        return run("import_season", str(path), *options)

    return import_document


def test_standings_as_json(import_document):
    assert "as pairs" in import_document(sample())
    data = json.loads(run("standings", "pairs", "--format", "json"))
    assert data["week"] == 1
    keys = ("place", "name", "won", "lost", "scratch_pins", "handicap_pins")
    assert [[team[key] for key in keys] for team in data["teams"]] == [
        [1, "Hooks", 2, 1, 511, 843],
        [2, "Señores", 1, 2, 621, 819],
    ]
    keys = ("id", "games", "average", "next_average", "next_handicap", "high_series")
    assert [[bowler[key] for key in keys] for bowler in data["bowlers"]][1:] == [
        ["raj", 1, 200, 180, 36, None],
        ["kim", 2, 135, 135, 76, 271],
        ["sub", 0, None, 140, 72, None],
    ]


def test_names_stay_text_in_a_spreadsheet_and_a_terminal(import_document):
    import_document(with_value(("teams", 1, "name"), "=1+1\u202e", with_value(("weeks", 1, "segment"), 2)))
    rows = list(csv.DictReader(io.StringIO(run("standings", "pairs", "--format", "csv"))))
    assert rows[0]["name"].startswith("'=1+1")
    text = run("standings", "pairs", "--week", "2")
    assert "=1+1\\u202e" in text
    assert "Second half" in text


def test_an_export_can_replace_its_season(import_document):
    import_document(sample())
    exported = run("export_season", "pairs")
    import_document(json.loads(exported), "--replace")
    assert run("export_season", "pairs") == exported


def test_a_faulty_file_stores_nothing(import_document):
    with pytest.raises(CommandError, match=r"Nothing was imported.*\n  weeks\[0\]"):
        import_document(with_value(GAME, 301))
    assert not Player.objects.exists()


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (("import_season", "no-such-file.json"), "Cannot read no-such-file.json"),
        (("export_season", "pears"), "The seasons here: pairs"),
        (("standings", "pairs", "--week", "3"), "no week 3. Its weeks: 1-2"),
    ],
)
def test_a_wrong_argument_says_what_there_is(import_document, args, words):
    import_document(sample())
    with pytest.raises(CommandError, match=words):
        run(*args)


def test_the_demo_has_a_past_and_a_match_under_way_and_is_added_once():
    assert "generated" in run("demo")
    games = Game.objects.count()
    assert "nothing was added" in run("demo")
    assert (Game.objects.count(), Season.objects.count()) == (games, 3)
    season = Season.objects.get(slug="demo", league__is_public=True)
    assert live_standings(season_result(season)).year
    assert Roll.objects.exclude(leave=None).exists()
    assert season.registrations.first().player.registrations.count() == 3
    assert season_result(season).has_divisions
    assert any(Outlook(season_result(season)).marks(segment=False).values())
    assert books_of(season).arrears
    assert set(
        Side.objects.filter(sheet__lane__event__key="baker").values_list("game_number", flat=True)
    ) == {3}
    assert "Stepladder" in run("tournament", "demo-open")
    assert (season.centre, season.notices.count()) == ("Maple Lanes", 1)
    assert not season.teams.filter(captain=None).exists()
    paid, live = (pot_books(season, night_of_pots(season, week)) for week in (13, 14))
    assert {account.due for account in paid.accounts.values()} == {0}
    assert paid.cash == sum(pot.house for pot in paid.pots) > 0
    assert [pot.is_waiting for pot in live.pots] == [True, False, True, True]
    for past in Season.objects.filter(is_archived=True):
        books = books_of(past)
        assert champions(books.season)
        assert (books.fund > 0, books.unsettled, books.cash) == (True, 0, 0)


def test_a_season_file_in_another_encoding_is_read_once_that_is_named(tmp_path):
    path, document = tmp_path / "season.json", with_value(("bowlers", 0, "name"), "Иван")
    path.write_text(json.dumps(document, ensure_ascii=False), "cp1251", "replace")
    with pytest.raises(CommandError, match=r"is no name.*--encoding"):
        run("import_season", str(path))
    run("import_season", str(path), "--encoding", "cp1251")
    assert Player.objects.filter(name="Иван").exists()


@pytest.mark.parametrize("command", ["export_season pairs", "standings pairs --format csv", "treasury pairs"])
def test_out_writes_what_would_be_printed(import_document, tmp_path, command):
    import_document(sample())
    start_books(Season.objects.get())
    path = tmp_path / "out"
    assert run(*command.split(), "--out", str(path)) == ""
    assert path.read_bytes() == run(*command.split()).encode()
    with pytest.raises(CommandError, match=r"Cannot write .*nowhere"):
        run(*command.split(), "--out", str(tmp_path / "nowhere" / "out"))


def test_a_new_league_is_private_unless_its_file_says_otherwise(import_document):
    assert "Thursday Pairs is private" in import_document(sample())
    public = sample() | {"league": "Open", "slug": "open", "league_settings": {"public": True}}
    assert "private" not in import_document(public)
    import_document(sample() | {"league": "Open", "slug": "open-too"})
    import_document(sample() | {"league": "Renamed", "slug": "open"}, "--replace")
    leagues = dict(League.objects.values_list("name", "is_public"))
    assert leagues == {"Thursday Pairs": False, "Open": True, "Renamed": False}
