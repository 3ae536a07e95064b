"""Random events with many ties, against the rules worked out the long way. And who a correction sends on."""

from random import Random

from leagues.tournaments.rules.changes import compare_results
from leagues.tournaments.rules.facts import EntryFacts, EventFacts
from tests.tournaments import purse, result, singles, stage

PRIZES = [12_500, 9000, 6550, 4000, 2700]


def ranked(totals):
    return {code: 1 + sum(other > own for other in totals.values()) for code, own in totals.items()}


def test_places_and_prizes_through_a_cut_and_a_block():
    for seed in range(200):
        rng = Random(seed)
        averages = {player: rng.choice([None, 190, 200, 230]) for player in range(1, 10)}
        handicaps = {f"s{player}": max(200 - (own or 200), 0) for player, own in averages.items()}
        games = {code: rng.choices([180, 190, 200, None], k=2) for code in handicaps}
        totals = {code: sum(pins + handicaps[code] for pins in own if pins) for code, own in games.items()}
        keep, carry = rng.randint(2, 7), rng.random() < 0.5
        order = sorted(rng.sample(list(totals), 9), key=lambda code: -totals[code])
        later = {code: [rng.choice([180, 190])] for code in order[:keep]}
        places = {code: max(place, keep + 1) for code, place in ranked(totals).items()}
        places |= ranked({code: carry * totals[code] + later[code][0] + handicaps[code] for code in later})

        block = stage("block", keep, later, carry=carry, roll_off=order)
        event = singles(*games.values(), is_closed=True, stages=[block], purse=purse(*PRIZES, unit=100))
        whole = result(event, averages=averages, rules={"handicap_basis": 200, "handicap_percent": 100})
        for code, place in places.items():
            level = list(places.values()).count(place)
            prize = sum(PRIZES[place - 1 : place - 1 + level]) // level // 100 * 100
            placing = whole.event("singles").placings[code]
            assert (placing.place, placing.prize, placing.is_decided) == (place, prize, True), seed


def test_a_correction_to_a_re_entry_that_did_not_go_on_says_who_is_due():
    def with_re_entry(pins):
        scores = {"a": (1, 200), "b": (2, 190), "again": (2, pins)}
        entries = [EntryFacts(code, [player], [[own]], code) for code, (player, own) in scores.items()]
        ladder = stage("stepladder", 2, {"a": [], "b": []})
        return result(EventFacts("e", "Event", 1, 1, is_closed=True, stages=[ladder], entries=entries))

    told = compare_results(with_re_entry(150), with_re_entry(250)).qualifiers
    assert [(each.before, each.after) for each in told] == [
        ("out", "seed 1"),
        ("seed 1", "seed 2"),
        ("seed 2", "out"),
    ]
