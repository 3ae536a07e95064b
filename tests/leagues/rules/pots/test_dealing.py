from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement
from random import Random

import pytest

from leagues.rules.pots.checks import draw_faults
from leagues.rules.pots.dealing import brackets_filled, deal, deal_brackets, deal_pairs, entries_to_next
from leagues.rules.pots.facts import PotFacts
from leagues.rules.pots.repeats import repeats_in
from tests.pots import terms


@cache
def by_brute_force(bought, size):
    """Try every way to fill a bracket, and then the rest."""
    holders = [index for index, count in enumerate(bought) if count]
    left = {
        tuple(sorted(count - (index in chosen) for index, count in enumerate(bought)))
        for chosen in combinations(holders, size)
    }
    return max((1 + by_brute_force(each, size) for each in left), default=0)


@pytest.mark.parametrize("byes", [False, True])
def test_the_number_of_brackets_equals_brute_force_on_every_small_field(byes):
    for bowlers in range(6, 11):
        for bought in combinations_with_replacement((1, 2, 3, 5), bowlers):
            assert brackets_filled(bought, byes=byes) == by_brute_force(bought, 7 if byes else 8), bought


@pytest.mark.parametrize("seed", range(30))
def test_any_deal_keeps_the_rules(seed):
    chance, byes = Random(seed), bool(seed % 2)
    bought = [chance.choice([1, 2, 3, 5, 5, 8, 12]) for _ in range(chance.randint(8, 24))]
    draw = deal_brackets(bought, seed, byes=byes)
    placed = Counter(who for places in draw for who in places if who is not None)
    assert len(draw) == brackets_filled(bought, byes=byes)
    assert all(len(set(places)) == 8 for places in draw)
    assert placed.total() == min(8 * len(draw), sum(min(each, len(draw)) for each in bought))
    assert all(min(each, max(placed.values()) - 1) <= placed[who] <= each for who, each in enumerate(bought))
    repeats = repeats_in(draw)
    assert repeats.least_possible <= repeats.worst <= repeats.least_possible + 1
    given_a_bye = [places[places.index(None) ^ 1] for places in draw if None in places]
    assert len(set(given_a_bye)) == len(given_a_bye)
    short = entries_to_next(bought, byes=byes)
    assert brackets_filled(bought + [1] * (short - 1), byes=byes) == len(draw)
    assert brackets_filled(bought + [1] * short, byes=byes) == len(draw) + 1


def test_eight_bowlers_in_fourteen_brackets_meet_each_other_twice():
    assert repeats_in(deal_brackets([14] * 8, 3, byes=False)) == (2, 2)


def test_the_least_possible_allows_for_a_few_who_hold_most_entries():
    """Each of the eight has 20 matches and 23 others to meet, but they must meet each other 72 times."""
    assert repeats_in(deal_brackets([20] * 8 + [1] * 16, 1, byes=False)).least_possible == 3
    assert repeats_in([list(range(8))] * 7) == (7, 1)


def test_a_published_draw_can_be_dealt_again_by_any_later_release():
    assert deal_brackets([2, 1, 3, 2, 2, 1, 2, 2, 2], 7, byes=False) == [
        [7, 8, 3, 4, 5, 6, 0, 2],
        [6, 8, 1, 2, 4, 0, 3, 7],
    ]
    assert deal_pairs(5, 7) == [[3, 1], [0, 4]]


@pytest.mark.parametrize("kind", ["brackets", "mystery-doubles"])
def test_a_draw_follows_the_seed_and_the_bowlers_ids_in_files_alone(kind):
    def dealt(players, seed):
        codes = dict(zip(players, "abcdefghi", strict=True))
        pot = PotFacts(terms(kind), dict.fromkeys(sorted(players), 1))
        draw = deal(pot, seed, codes)
        assert not list(draw_faults(pot._replace(draw=draw), codes))
        return [[codes[player] for player in places] for places in draw]

    assert dealt(range(1, 10), 5) == dealt(range(30, 21, -1), 5) != dealt(range(1, 10), 6)
