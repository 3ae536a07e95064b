from hypothesis import given, settings
from hypothesis import strategies as st

from scoring import VARIANTS, BowlingGame, InvalidGame, Roll
from tests.scoring.naive import flat, random_frames, running_totals

variants = st.sampled_from(list(VARIANTS))
randoms = st.randoms(use_true_random=True)


@settings(max_examples=300)
@given(randoms, variants)
def test_every_ball_agrees_with_the_naive_scorer(random, scoring):
    rolls = flat(random_frames(random, scoring))
    totals = running_totals(rolls, scoring)
    game, best = BowlingGame(scoring=scoring), 300
    for pins in rolls:
        game.roll(pins)
        known = [frame.total for frame in game.frames if frame.total is not None]
        assert known == totals[: len(known)]
        assert game.score_through(10) == game.score <= totals[-1] <= game.best_possible <= best
        best = game.best_possible
    assert (known, game.result, best) == (totals, totals[-1], totals[-1])


@settings(max_examples=500)
@given(randoms, variants, st.lists(st.integers(-1, 11), max_size=2), st.integers(0, 2))
def test_a_damaged_game_is_accepted_exactly_when_the_naive_scorer_accepts_it(random, scoring, added, cut):
    rolls = flat(random_frames(random, scoring))
    at = random.randrange(len(rolls) + 1)
    rolls[at : at + cut] = added
    try:
        result = BowlingGame(rolls, scoring).result
    except InvalidGame:
        result = None
    assert result == (running_totals(rolls, scoring) or [None])[-1]


@settings(max_examples=80)
@given(randoms, variants, st.sampled_from([" ", "", "|"]))
def test_notation_reads_back_after_every_ball(random, scoring, gap):
    game = BowlingGame(scoring=scoring)
    while not game.is_finished:
        left = random.sample(sorted(game.standing), random.randint(0, game.pins_standing))
        game.roll(Roll(0, foul=True) if random.random() < 0.1 else game.read_leave(left))
        read = BowlingGame.from_notation(game.notation.replace(" ", gap), scoring)
        assert (read.score, read.next_ball, read.notation) == (game.score, game.next_ball, game.notation)


@settings(max_examples=300)
@given(st.text("0123456789xX/-FsS()⑧ ,|.²٣", max_size=40) | st.text(max_size=10), variants)
def test_any_text_is_a_game_or_our_own_error(text, scoring):
    try:
        game = BowlingGame.from_notation(text, scoring)
    except InvalidGame:
        return
    assert BowlingGame.from_notation(game.notation, scoring).score == game.score
