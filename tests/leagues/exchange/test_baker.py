import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from leagues.core.queries.baker import figures_in
from leagues.core.services.actors import COMMAND_LINE
from leagues.exchange.forms import PRACTICE
from leagues.exchange.planning.names import SKIP
from leagues.exchange.planning.plan import ADD, KEEP
from leagues.exchange.score_export import write_csv
from leagues.exchange.services.import_undo import undo_import
from leagues.exchange.spreadsheets import ReadOptions, read_scores
from leagues.exchange.spreadsheets.headings import BOXES
from leagues.models import Game, Player
from tests.baker import frames_of
from tests.leagues.exchange.importing import everything, imported, proposed, stored
from tests.site.tabs import Tab

DAY = "2026-11-14"
FRAMES = [["10"], ["7", "3"], *[["10"]] * 7, ["9", "1", "8"]]
TEAM = ["Ann", "Ben", "Cy", "Di", "Ed"] * 2
# Zed takes Ben's place for the spare.
BALLS = [
    (frame, ball, pins, "Zed" if (frame, ball) in ((2, 2), (7, 1)) else TEAM[frame - 1])
    for frame, own in enumerate(FRAMES, 1)
    for ball, pins in enumerate(own, 1)
]
THROWN_BY = [name for *_, name in BALLS]


def college(*games):
    """A game is who threw each ball."""
    lines = ["Date," + ",".join(f"Frame{f}Ball{b},Frame{f}Ball{b}Bowler" for f, b in BOXES)]
    for names in games:
        cells = {
            (frame, ball): f"{pins},{name}" for (frame, ball, pins, _), name in zip(BALLS, names, strict=True)
        }
        lines.append(f"{DAY}," + ",".join(cells.get(box, ",") for box in BOXES))
    return "\n".join(lines)


def read(text, **options):
    return read_scores(text.encode(), ReadOptions(**options))


MIXED = college(THROWN_BY, ["Ann"] * len(BALLS))


@pytest.mark.parametrize(
    "text",
    [
        college(THROWN_BY),
        "Date,Bowler,Frame,Ball 1\n"
        + "".join(f"{DAY},{name},{frame},{pins}\n" for frame, _, pins, name in BALLS),
        "Date,"
        + ",".join(f"Ball {n},Ball {n} Bowler" for n in range(1, len(BALLS) + 1))
        + f"\n{DAY},"
        + ",".join(f"{pins},{name}" for *_, pins, name in BALLS),
    ],
    ids=["boxes", "a row for each ball", "balls in a run"],
)
def test_names_that_differ_make_a_baker_game(text):
    file = read(text)
    assert (file.faults, file.questions, file.games) == ([], [], [])
    assert [[each.name for each in game.thrown_by] for game in file.baker_games] == [THROWN_BY]


def test_a_frame_with_no_name_is_a_fault_and_one_odd_name_a_question():
    assert "frame 1 has no name" in str(read(college(["", *THROWN_BY[1:]])).faults[0])
    slip = college(["Ann"] * (len(BALLS) - 1) + ["Ben"])
    assert ([each.key for each in read(slip).questions], read(slip).baker_games) == (["baker"], [])
    assert len(read(slip, answers={"baker": "baker"}).baker_games) == 1


def test_a_season_takes_no_baker_game():
    assert "a Baker game cannot count in a league season" in str(read(MIXED, is_for_season=True).faults[0])


@pytest.mark.django_db
def test_it_is_stored_once_exported_as_nobodys_and_undone_whole():
    before, batch = everything(), imported(MIXED)
    game = Game.objects.get(is_baker=True)
    assert (game.player.is_guest, stored(is_baker=False)) == (True, [("Ann", 1, game.total)])
    assert frames_of(game) == [*TEAM[:6], "Zed", *TEAM[7:]]
    zed = figures_in(Game.objects.all())[Player.objects.get(name="Zed").pk]
    assert (zed.frames, zed.strikes, zed.spares) == (2, 1, 1)
    assert imported(MIXED) is None

    write_csv(Game.objects.all(), out := io.BytesIO())
    plan = proposed(out.getvalue()).plan
    assert (plan.added, plan.unchanged) == (0, 1)

    [conflict] = proposed(MIXED.replace("8,Ed", "7,Ed")).plan.undecided
    assert conflict.choices == (KEEP, ADD)
    undo_import(batch=batch, actor=COMMAND_LINE)
    assert everything() == before


@pytest.mark.django_db
def test_a_bowler_who_is_left_out_stays_in_as_a_guest():
    imported(MIXED, names={"zed": SKIP})
    assert Player.objects.get(name="Zed").is_guest
    assert imported(MIXED, names={"zed": SKIP}) is None


@pytest.mark.django_db
def test_the_preview_says_which_games_are_baker(admin_client):
    upload = SimpleUploadedFile("college.csv", MIXED.encode())
    preview = Tab(admin_client, reverse("import_scores")).submit("import", file=upload, season=PRACTICE)
    assert "Baker team Baker Ann, Ben, Zed, Cy, Di, Ed" in preview.text
    preview.submit("import")
    assert Game.objects.filter(is_baker=True).count() == 1
