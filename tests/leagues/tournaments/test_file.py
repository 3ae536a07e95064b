import json
from copy import deepcopy
from io import StringIO
from itertools import islice
from random import Random

import pytest
from django.core.management import CommandError, call_command

from leagues.core.services.actors import COMMAND_LINE
from leagues.demo.generated.tournament import bowled_on
from leagues.exchange.season_file.faults import FaultyFile
from leagues.models import Change, Player, Roll, Tournament
from leagues.nights.services.reverting import revert
from leagues.rules.money.amounts import Currency
from leagues.tournaments.formats.results_json import results_json
from leagues.tournaments.rules.checks import faults_of
from leagues.tournaments.rules.facts import MISSED, STAGE_KINDS, EntryFacts, EventFacts, StageFacts
from leagues.tournaments.rules.results import handicaps_of, tournament_result
from leagues.tournaments.services.importing import import_tournament
from leagues.tournaments.tournament_file.contents import TournamentFile
from leagues.tournaments.tournament_file.reader import read_tournament_file
from leagues.tournaments.tournament_file.writer import export_tournament, write_tournament_file
from tests.tournaments import facts, purse

USD = Currency("USD")
GAME = "X 9/ 81 X X 7/ 9- 72 X 9/X"
SMALL = {
    "format": "bowling-tournament",
    "version": 1,
    "name": "Spring Open",
    "slug": "spring",
    "date": "2027-04-10",
    "bowlers": [{"id": each, "name": f"{each.title()} Lee"} for each in ("ana", "ben", "cy", "di")],
    "events": [
        {
            "key": "singles",
            "name": "Singles",
            "games": 1,
            "closed": True,
            "prizes": ["30.00", "20.00"],
            "entries": [
                {"id": f"s{at}", "bowlers": [who], "games": [[pins]]}
                for at, (who, pins) in enumerate([("ana", 200), ("ben", 190), ("cy", GAME), ("di", 100)], 1)
            ],
        }
    ],
}


def changed(*stages, **values):
    """SMALL with these stages, and with values at paths such as `events__0__games`."""
    document = deepcopy(SMALL)
    document["events"][0]["stages"] = list(stages)
    for path, value in values.items():
        *steps, last = [int(step) if step.isdigit() else step for step in path.split("__")]
        part = document
        for step in steps:
            part = part[step]
        part[last] = value
    return document


def read(document):
    return read_tournament_file(json.dumps(document).encode())


def places(document):
    return [
        each.place for each in tournament_result(read(document).facts).events["singles"].placings.values()
    ]


def ladder(**games):
    return {"kind": "stepladder", "keep": 3, "games": games}


@pytest.mark.parametrize(
    ("document", "fault"),
    [
        (changed(format="bowling-season"), 'format: must be "bowling-tournament"'),
        (changed(rules={"team_size": 2}), "rules.team_size: only a league has this setting"),
        (changed(bowlers__1__id="ana"), 'bowlers[1].id: there is already a bowler "ana"'),
        (changed(events__0__entries__1__bowlers=["zed"]), 'events[0].entries[1].bowlers[0]: no bowler "zed"'),
        (changed(events__0__entries__1__bowlers=["ben", "cy"]), "events[0].entries[1].bowlers: Singles: Ben"),
        (
            changed(events__0__entries__1__games=[[1, 2]]),
            "events[0].entries[1].games[0]: the event has 1 game",
        ),
        (changed(events__0__entries__1__games=[[301]]), "games[0][0]: must be a whole number from 0 to 300"),
        (
            changed({"kind": "block", "keep": 5}),
            "stages[0].keep: More games: it keeps 5, but there are only 4",
        ),
        (
            changed({"kind": "block", "keep": 2, "games": {"s3": [1]}}),
            'games.s3: entry "s3" is not among the 2',
        ),
        (
            changed(ladder(s2=[100, 1], s3=[150])),
            "stages[0].games.s2: it has more games than the results let",
        ),
        (
            changed(
                {"kind": "block", "keep": 1, "games": {"s1": [1], "s2": [1]}},
                events__0__entries__1__games=[[200]],
            ),
            'stages[0].roll_off: "s1" and "s2" are level for the last place kept',
        ),
        (
            changed(side_action=[{"key": "h", "name": "H", "kind": "high", "fee": "1", "events": ["team"]}]),
            'side_action[0].events: no event "team"',
        ),
    ],
)
def test_a_fault_is_refused_with_its_place(document, fault):
    with pytest.raises(FaultyFile) as refused:
        read(document)
    assert fault in refused.value.faults[0]


@pytest.mark.parametrize(
    ("stage", "expected"),
    [
        (ladder(s1=[100], s2=[150], s3=[150, 160]), [2, 3, 1, 4]),  # Whoever bowls on won the roll-off.
        (ladder(s2=[150], s3=[150]), [1, 2, 3, 4]),
        (ladder(s1=[150], s2=[160, 150], s3=[150]) | {"roll_off": ["s2", "s1"]}, [2, 1, 3, 4]),
        (ladder(s1=[None], s2=[100], s3=[150, 90]), [2, 3, 1, 4]),
        ({"kind": "block", "keep": 2, "games": {"s1": [200], "s2": [150, 150]}}, [2, 1, 3, 4]),
        (
            {"kind": "round-robin", "keep": 3, "games": {"s1": [1, 1], "s2": [2, 2], "s3": [3, 3]}},
            [3, 2, 1, 4],
        ),
    ],
)
def test_a_stages_lists_are_played_out(stage, expected):
    assert places(changed(stage)) == expected


@pytest.mark.parametrize("told", [{"roll_off": ["s2", "s1"]}, {"games": {"s2": [1]}}])
def test_a_roll_off_is_won_by_whoever_is_listed_first_or_alone_bowls_on(told):
    document = changed({"kind": "block", "keep": 1} | told, events__0__entries__1__games=[[200]])
    assert places(document) == [2, 1, 3, 4]


@pytest.mark.parametrize(("first", "is_decided"), [([150], False), ([150, 150], True)])
def test_a_round_that_nobody_lists_is_still_to_be_bowled(first, is_decided):
    games = {"s1": first, "s2": [160]}
    document = changed({"kind": "round-robin", "keep": 2, "position_round": True, "games": games})
    assert tournament_result(read(document).facts).is_decided == is_decided


def test_a_division_can_be_a_number():
    assert read(changed(events__0__entries__3__division=2)).facts.events[0].entries[3].division == "2"


def test_a_fee_of_one_amount_is_what_percentages_are_of():
    file = read(changed(events__0__fee="10.00", events__0__prizes=["75%"]))
    assert tournament_result(file.facts).events["singles"].placings["s1"].prize == 3000


def random_tournament(chance):
    """One event with close scores, stopped at any step of its stages. One of their games may be corrected."""
    size, count = chance.randint(1, 2), chance.randint(4, 9)

    def pins(code=""):
        return MISSED if chance.random() < 0.05 else chance.randint(150, 153)

    entries = [
        EntryFacts(
            f"e{at}",
            range(at * size + 1, (at + 1) * size + 1),
            [[pins()]] * size,
            division=chance.choice("AAAB"),
        )
        for at in range(count)
    ]
    keep, stages = sum(each.division == "A" for each in entries), []
    for kind in chance.choices(list(STAGE_KINDS), k=chance.randint(1, 3) * (keep > 1)):
        keep = chance.randint(2, keep)
        stage = StageFacts(kind, keep, carry=chance.random() < 0.5)
        own = {"game_count": 2} if kind == "block" else {"position_round": chance.random() < 0.5}
        stages.append(stage._replace(**{"best_of": chance.choice([1, 3])} if stage.is_bouts else own))
    event = EventFacts(
        "e", "E", size, 1, is_closed=True, purse=purse(700, 301, "10%"), stages=stages, entries=entries
    )
    whole = facts(event, averages={1: 219})
    *_, event = event, *islice(bowled_on(event, handicaps_of(whole), pins, chance), chance.randint(0, 25))
    for own in [own for stage in event.stages for own in stage.games.values()][-3:-2]:
        own[min(own)] = pins()
    return whole._replace(events=[event])


@pytest.mark.parametrize("seed", range(4))
def test_any_tournament_is_read_back_as_it_was_written(seed):
    chance = Random(seed)
    for _ in range(60):
        whole = random_tournament(chance)
        assert not list(faults_of(whole))
        text = write_tournament_file(TournamentFile(slug="s", facts=whole, currency=USD))
        back = read_tournament_file(text.encode())
        assert [each.games for each in back.facts.events[0].stages] == [
            each.games for each in whole.events[0].stages
        ]
        assert results_json(tournament_result(back.facts), USD) == results_json(tournament_result(whole), USD)


FULL = changed(
    ladder(s2=[GAME], s3=[{"score": "X 7", "unfinished": True, "leaves": [[], [2, 4, 5]]}]),
    public=True,
    centre="Maple Lanes",
    bowlers__0__average=171,
    bowlers__0__checked_in=True,
    bowlers__0__contact="555 0142",
    bowlers__3__junior=True,
    requests=[
        {"bowlers": [{"name": "Eve"}], "sent_at": "2027-04-01T09:00:00+00:00"}
        | {"places": [{"number": 0, "event": "singles", "squad": "a", "seats": [0]}]}
    ],
    events__0__fee={"prizes": "10.00", "lineage": "4.50"},
    events__0__squads=[{"key": "a", "name": "A", "time": "09:30", "limit": 8, "move": 1}],
    events__0__entries__2__squad="a",
    events__0__entries__2__lane=3,
    all_events={"events": ["singles"], "bowlers": ["ben"], "added": "5.00"},
    side_action=[
        {"key": "h", "name": "H", "kind": "high", "fee": "1.00", "events": ["singles"], "entries": {"ana": 1}}
    ],
    ledger=[{"date": "2027-04-10", "kind": "payment", "amount": "15.50", "bowler": "ana"}],
)
SUBSTITUTED = {
    "score": GAME,
    "order": ["ben", "ana"],
    "substitutes": [{"bowler": "cy", "frame": 2, "ball": 2, "place": 2}],
}
FULL["events"].append(
    {"key": "baker", "name": "Baker", "team_size": 2, "games": 2, "baker": True}
    | {
        "entries": [
            {"id": "t", "name": "Twos", "bowlers": ["ana", "ben"], "games": [[SUBSTITUTED, "absent"]]}
        ]
    }
)


def holds(whole, part):
    if isinstance(part, dict):
        return all(holds(whole.get(key), value) for key, value in part.items())
    if isinstance(part, list) and part:
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


@pytest.mark.django_db
def test_every_key_is_stored_and_comes_back_and_a_replacing_can_be_reverted():
    tournament = import_tournament(file=read(FULL), actor=COMMAND_LINE)
    text, players = export_tournament(tournament), Player.objects.filter(is_guest=False).count()
    assert holds(json.loads(text), FULL)
    import_tournament(file=read_tournament_file(text.encode()), actor=COMMAND_LINE, replace=True)
    assert (export_tournament(tournament), Player.objects.count()) == (text, players + 1)
    import_tournament(file=read(SMALL), actor=COMMAND_LINE, replace=True)
    assert (tournament.ledger.count(), Roll.objects.count()) == (1, 17)
    revert(change=Change.objects.filter(competition=tournament).first(), actor=COMMAND_LINE)
    tournament.entrants.filter(code="ana").update(
        is_checked_in=True, contact="555 0142"
    )  # Neither is logged.
    assert export_tournament(tournament) == text


@pytest.mark.django_db
def test_the_commands(tmp_path):
    def run(*arguments):
        call_command(*arguments, stdout=(out := StringIO()))
        return out.getvalue()

    (path := tmp_path / "spring.json").write_text(json.dumps(SMALL))
    assert "nothing was stored" in run("import_tournament", path, "--dry-run")
    assert "Spring Open is private" in run("import_tournament", path)
    with pytest.raises(CommandError, match="already a tournament spring"):
        run("import_tournament", path)
    first = json.loads(run("tournament", "spring", "--format", "json"))["events"][0]["entries"][0]
    assert holds(first, {"id": "s1", "handicap": 0, "total": 200, "place": 1, "prize": "30.00"})
    assert "Ana Lee" in run("tournament", "spring")
    assert json.loads(run("export_tournament", "spring"))["public"] is False
    path.write_text(json.dumps(changed(events__0__entries__3__games=[[300]])))
    assert "Di Lee, Singles: 4th → 1st" in run("import_tournament", path, "--replace")
    assert Tournament.objects.count() == 1
