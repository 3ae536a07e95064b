from hypothesis import given, settings
from hypothesis import strategies as st

from scoring import VARIANTS, BowlingGame
from scoring.readers import ORDERS, InvalidFile, read_games, write_games
from tests.scoring.naive import flat, random_frames, running_totals
from tests.scoring.readers.samples import EVERY_FORMAT, scores

PIECES = [*'\n\r\t ,;:"#|.-/0129XFS(\0\x1b²⑧é', "10", "\n1\n", "# scoring: ", "sep=", "9" * 40]
randoms = st.randoms(use_true_random=True)


def damaged_file(random):
    text = random.choice(list(EVERY_FORMAT.values()))
    for _ in range(random.randint(1, 4)):
        at = random.randrange(len(text) + 1)
        added = "".join(random.choices(PIECES, k=random.randint(0, 3)))
        text = text[:at] + added + text[at + random.choice([0, 1, 1, 5, 60, 1000]) :]
    return text.encode(random.choice(["utf-8", "utf-8", "utf-16", "utf-16-be", "cp1252"]), "replace")


@settings(max_examples=400)
@given(randoms.map(damaged_file) | st.binary(), st.sampled_from([None, *ORDERS]))
def test_any_file_gives_finished_games_or_faults(data, order):
    try:
        outcomes = [game.is_finished for _, game in read_games(data, order=order)]
    except InvalidFile as error:
        outcomes = [str(fault) for fault in error.faults]
    assert outcomes
    assert all(outcomes)


names = st.lists(st.sampled_from(PIECES), max_size=6).map("".join) | st.text(max_size=8)


@settings(max_examples=100)
@given(st.lists(names, min_size=1, max_size=4), randoms, st.sampled_from(list(VARIANTS)))
def test_games_under_any_names_read_back(names, random, scoring):
    rolls = [flat(random_frames(random, scoring)) for _ in names]
    text = write_games(zip(names, (BowlingGame(each, scoring) for each in rolls), strict=True))
    assert [score for _, score in scores(text)] == [running_totals(each, scoring)[-1] for each in rolls]
