import pytest
from django.core.management import CommandError, call_command

from leagues.core.queries.verification import check_games
from leagues.models import Game, Roll
from leagues.rules.match.record import GameRecord
from scoring import BowlingGame
from tests.factories import PracticeGameFactory
from tests.writes import store_records


@pytest.fixture(autouse=True)
def games(db):
    games = PracticeGameFactory.create_batch(3)
    played = BowlingGame.from_notation("X 7/ 9- X -8 8/ F6 X X X81")
    rolls = tuple(roll for frame in played.frames for roll in frame.rolls)
    records = {
        games[0]: GameRecord(games[0].player_id, rolls=rolls),
        games[1]: GameRecord(games[1].player_id, "partial", rolls=rolls[:3], first_frame=4),
    }
    store_records(records)
    return games


def test_sound_games_agree_in_batches_of_any_size(games, capsys):
    call_command("verify")
    assert capsys.readouterr().out == "Checked 3 games: all agree.\n"
    assert list(check_games(batch=2)) == [(game, "") for game in games]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda: Game.objects.filter(total=167).update(total=168), "make 167, but it is stored with 168"),
        (lambda: Roll.objects.filter(frame=10, ball=3).delete(), "make no final score"),
        (lambda: Roll.objects.filter(frame=2, ball=2).update(pins=9), "frame 2"),
        (lambda: Roll.objects.filter(frame=3, ball=2).update(ball=3), "stored where frame 3, ball 2 is due"),
    ],
)
def test_a_difference_is_named_and_fails(games, capsys, damage, message):
    damage()
    with pytest.raises(CommandError, match="Checked 3 games: 1 is wrong"):
        call_command("verify")
    [line] = capsys.readouterr().err.splitlines()
    assert line.startswith(f"Game {games[0].pk}, ")
    assert message in line
