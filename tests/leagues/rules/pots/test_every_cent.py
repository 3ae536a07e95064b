"""Seeded pots of every kind, with many ties, against a plain reading of the rules."""

import math
import statistics
from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from leagues.rules.pots.dealing import deal
from leagues.rules.pots.facts import KINDS, PotFacts
from leagues.rules.pots.results import work_out
from tests.pots import run_of, terms


def random_pot(kind, chance):
    is_brackets = kind == "brackets"
    pot_terms = terms(
        kind,
        fee=chance.choice([100, 333, 500]),
        prizes=chance.choice([(2500, 1000), ("60%", "40%"), ("50%", "25%", "12.5%"), (1501,)]),
        handicap=chance.random() < 0.5,
        games=tuple(chance.sample([1, 2, 3, 4], 3 if is_brackets else chance.randint(1, 4))),
        unit=chance.choice([1, 25, 100]),
        rounding=chance.choice(["down", "up"]),
        ties=chance.choice(["both", "next-game"]),
        byes=is_brackets and chance.random() < 0.5,
        best=chance.choice([None, 1]) if kind == "high" else None,
        lives=chance.randint(1, 2),
    )
    players = range(1, chance.randint(2, 14))
    pot = PotFacts(pot_terms, {each: chance.randint(1, 4) if is_brackets else 1 for each in players}, False)
    if pot_terms.is_drawn:
        pot = pot._replace(draw=deal(pot, chance.randrange(100), {each: str(each) for each in players}))
    games = {each: chance.choices([150, 151, 160, 170, "m"], k=4) for each in players}
    return pot, {each: run_of(own, chance.choice([0, 10])) for each, own in games.items()}


def plain_prizes(pot, runs):
    rules, won = pot.terms, Counter()
    pins = {
        who: [
            run.games[n - 1] + run.handicap * rules.handicap if run.games[n - 1] else 0 for n in rules.games
        ]
        for who, run in runs.items()
    }

    def pay(scores, entries, less=0):
        amounts = [each.amount or Fraction(each.percent) * entries * rules.fee / 100 for each in rules.prizes]
        amounts[0] -= less
        for side, score in scores.items():
            above, level = sum(each > score for each in scores.values()), list(scores.values()).count(score)
            share = Fraction(sum(amounts[above : above + level]), level * len(side) * rules.unit)
            won.update(
                dict.fromkeys(side, rules.unit * (math.ceil if rules.rounding == "up" else math.floor)(share))
            )

    if rules.kind == "brackets":
        for places in pot.draw:
            groups = [[who] if who else [] for who in places]
            for game in (0, 1):
                key = {
                    who: own[game : 3 if rules.ties == "next-game" else game + 1] for who, own in pins.items()
                }
                met = [one + other for one, other in zip(groups[::2], groups[1::2], strict=True)]
                groups = [[who for who in each if key[who] == max(map(key.get, each))] for each in met]
            byes = places.count(None)
            pay({(who,): pins[who][2] for who in groups[0] + groups[1]}, 8 - byes, byes * rules.fee)
    elif rules.kind == "high":
        pay({(who,): max(own) if rules.best else sum(own) for who, own in pins.items()}, len(pins))
    elif rules.kind == "eliminator":
        lives = dict.fromkeys(pins, rules.lives)
        for game in range(len(rules.games) - 1):
            line = math.ceil(statistics.median(pins[who][game] for who in lives))
            lives = {who: left for who in lives if (left := lives[who] - (pins[who][game] < line))}
        pay({(who,): pins[who][-1] for who in lives}, len(pins))
    else:
        pay({tuple(pair): sum(pins[pair[0]] + pins[pair[1]]) for pair in pot.draw}, 2 * len(pot.draw))
    return won


@pytest.mark.parametrize("kind", KINDS)
def test_every_cent_is_refunded_paid_or_the_houses(kind):
    for seed in range(150):
        pot, runs = random_pot(kind, Random(seed))
        result, won = work_out(pot, runs, 4), plain_prizes(pot, runs)
        placed = Counter(who for places in pot.draw for who in places) if pot.terms.is_drawn else pot.entries
        for who, stake in result.stakes.items():
            assert (stake.prize, stake.refund) == (
                won[who],
                (pot.entries[who] - placed[who]) * pot.terms.fee,
            ), seed
        refunds = sum(stake.refund for stake in result.stakes.values())
        assert refunds + won.total() + result.house == sum(pot.entries.values()) * pot.terms.fee, seed


@pytest.mark.parametrize("kind", KINDS)
def test_what_is_decided_while_games_are_missing_stays_decided(kind):
    for seed in range(150):
        pot, runs = random_pot(kind, chance := Random(seed))
        so_far = {
            who: run._replace(games=[None if chance.random() < 0.08 else pins for pins in run.games])
            for who, run in runs.items()
        }
        early, final = work_out(pot, so_far, 4), work_out(pot, runs, 4)
        for who, stake in early.stakes.items():
            assert set(stake.wins) <= set(final.stakes[who].wins), seed
            assert stake.is_waiting or stake == final.stakes[who], seed
