import csv
import io
from random import Random

import pytest
from openpyxl import load_workbook

from leagues.core.queries.games import read_records
from leagues.core.services.scores import fill_game
from leagues.exchange.score_export import WRITERS
from leagues.models import Game, ImportBatch, Player, Roll
from leagues.rules.match.record import GameRecord
from scoring import VARIANTS, BowlingGame
from scoring import Roll as Ball
from tests.factories import PlayerFactory, PracticeGameFactory
from tests.leagues.exchange.importing import imported

pytestmark = pytest.mark.django_db

NAMES = [
    "=1+1",
    "'=1+1",
    "@Zoë",
    "Łukasz",
    "Total",
    "Vacant",
    "Sam",
    "Sam",
    "007",
    "#N/A",
    'Ray, "Al"',
    "Date",
]


def exported(extension):
    out = io.BytesIO()
    WRITERS[extension](Game.objects.all(), out)
    return out.getvalue()


def random_rolls(random, scoring):
    game = BowlingGame(scoring=scoring)
    while not game.is_finished:
        count = random.choice(
            [game.pins_standing, max(game.pins_standing - 1, 0), 0, game.pins_standing // 2]
        )
        if game.standing and random.random() < 0.5:
            game.roll(game.read_leave(random.sample(sorted(game.standing), game.pins_standing - count)))
        elif count == 0:
            game.roll(Ball(0, foul=random.random() < 0.3))
        else:
            game.roll(Ball(count, split=count == 5 and game.is_full_rack))
    return game.rolls


def contents():
    return sorted(
        (
            (
                str(game.player.uid),
                game.player.name,
                game.player.is_guest,
                game.date,
                game.number,
                game.scoring,
            ),
            repr(record.to_json() | {"player_id": 0}),
        )
        for game, record in read_records(Game.objects.select_related("player")).items()
    )


@pytest.mark.parametrize("extension", WRITERS)
def test_an_export_imports_as_the_same_people_and_games(extension):
    random = Random(1)
    for name in NAMES:
        player = PlayerFactory(name=name, is_guest=name == "Łukasz")
        PracticeGameFactory(player=player, total=0)
        for scoring in [*VARIANTS] * 2:
            game = PracticeGameFactory.build(player=player, scoring=scoring)
            rolls = fill_game(game, GameRecord(player.pk, rolls=random_rolls(random, scoring)))
            game.save()
            Roll.objects.bulk_create(rolls)
    data, before = exported(extension), contents()
    assert imported(data) is None
    for model in (Game, ImportBatch, Player):
        model.objects.all().delete()
    imported(data)
    assert contents() == before


def test_only_finished_games_are_written_and_names_stay_text():
    player = PracticeGameFactory(player__name="=Zoë").player
    PracticeGameFactory(player=player, total=None)
    PracticeGameFactory(player=player, status="partial", last_frame=5)
    data = exported("csv")
    assert data.startswith(b"\xef\xbb\xbfdate,bowler,game,score,frames,scoring,")
    [row] = csv.DictReader(io.StringIO(data.decode("utf-8-sig")))
    assert (row["date"], row["bowler"], row["score"]) == ("2026-09-08", "'=Zoë", "150")
    cell = load_workbook(io.BytesIO(exported("xlsx"))).active["B2"]
    assert (cell.value, cell.data_type) == ("=Zoë", "s")
