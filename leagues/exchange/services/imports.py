"""Import a file's games, all or nothing. Planning and checking are done before any lock is taken."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from django.db import connection
from django.db.models import Count

from leagues.core.queries.doubts import namesake_key
from leagues.core.queries.fingerprints import fingerprint
from leagues.core.queries.games import read_records, record_of
from leagues.core.queries.revisions import stored_version
from leagues.core.queries.terms import rulebook_of
from leagues.core.services.lineups import missing_lineups
from leagues.core.services.matches import register
from leagues.core.services.scores import store_replaced, write_records
from leagues.core.services.writing import Actor, Kind, Scope, Write, changing
from leagues.errors import Code, Refused
from leagues.exchange.planning.baker import plan_baker
from leagues.exchange.planning.names import SKIP, Known, Roster, match_names
from leagues.exchange.planning.plan import Answers, Plan, PlannedScore, Target, record_for
from leagues.exchange.planning.practice import plan_practice
from leagues.exchange.planning.season import plan_season
from leagues.exchange.services.baker_games import create_guests, store_orders
from leagues.exchange.services.bulk_games import Content, NewGame, content_of, insert_games
from leagues.exchange.services.remembering import remembered_names
from leagues.exchange.spreadsheets import Fault, ReadOptions, ScoreFile, SheetGame, read_scores
from leagues.exchange.spreadsheets.values import NOBODY, KnownTeam
from leagues.models import Game, ImportBatch, Player, Season
from leagues.models.imports import FILE_NAME_LENGTH
from leagues.rules.match.record import GameRecord
from scoring.readers.players import Progress, reporting
from scoring.text import terminal_safe

# Each of these is a logged correction, made while balls wait for the lock.
MOST_CORRECTIONS = 5000
_PRACTICE_LOCK = 0x626F776C
_ANYONE = 0


@dataclass(frozen=True)
class Proposal:
    """A plan, with what it was made from. `stamp` shows whether the database has moved on since."""

    file: ScoreFile
    answers: Answers
    plan: Plan
    stamp: object


def read_for(
    target: Target, data: bytes, options: ReadOptions, progress: Progress | None = None
) -> ScoreFile:
    """Read a file. A season supplies the scoring variant, its teams, and dates for week numbers."""
    if season := target.season:
        rules, *later = rulebook_of(season).editions
        # Where the scoring changes in mid-season, each game takes its own match's.
        is_open = rules.scoring == "standard" or any(each.scoring != rules.scoring for each in later)
        scoring = options.scoring or ("" if is_open else rules.scoring)
        bowlers = list(season.registrations.values_list("team", "player__name"))
        teams = [
            KnownTeam(team.number, team.name, [name for own, name in bowlers if own == team.pk])
            for team in season.teams.order_by("number")
        ]
        options = replace(
            options, scoring=scoring, is_for_season=True, teams=teams, team_size=rules.team_size
        )
    return read_scores(data, options, progress)


def roster_of(target: Target) -> Roster:
    if target.season is None:
        return Roster(target.players)
    teams = dict(target.season.registrations.values_list("player", "team__name"))
    return Roster(target.players.filter(is_guest=False), teams)


def propose(*, file: ScoreFile, target: Target, answers: Answers) -> Proposal:
    """What importing the file would do, and what stands in the way. Stores nothing."""
    stamp = _stamp(target.season)
    people = file.people
    if target.season:
        people = [person._replace(is_guest=False) for person in people]
    roster, remembered = roster_of(target), remembered_names(target)
    plan = Plan(
        target,
        match_names(people, roster, answers.names, may_create=target.may_create, remembered=remembered),
    )
    answered = {key for key, naming in plan.namings.items() if naming.answer not in (None, SKIP)}
    games = [game for game in file.games if game.person.key in answered or game.person == NOBODY]
    skipped = {key for key, naming in plan.namings.items() if naming.answer == SKIP}
    plan.left_out = sum(game.person.key in skipped for game in file.games)
    plan.asked = [
        it for it in file.questions if it.answer or not _are_told_apart(plan, file.alike.get(it.key))
    ]
    if target.season:
        plan_season(plan, target.season, games, answers, missing_lineups)
        if target.season.is_archived:
            plan.faults = [Fault("this season is archived, so it cannot be changed")]
    else:
        plan_practice(plan, games, answers)
        plan_baker(plan, file.baker_games, answers)
    if (corrections := sum(map(_is_correction, plan.writes))) > MOST_CORRECTIONS:
        limit = f"the limit is {MOST_CORRECTIONS:,} in one import, so split the file"
        plan.faults.append(Fault(f"this would rewrite {corrections:,} stored games: {limit}"))
    plan.faults[:0] = file.faults
    return Proposal(file, answers, plan, stamp)


def _are_told_apart(plan: Plan, alike: tuple[str, str] | None) -> bool:
    """Two spellings need no question once each is a bowler here, or the user has said who one is."""
    namings = [plan.namings[key] for key in alike or () if key in plan.namings]
    return len(namings) == 2 and (
        all(isinstance(it.answer, Known) for it in namings) or any(it.is_chosen for it in namings)
    )


def carry_out(
    *, proposal: Proposal, file_name: str, actor: Actor, progress: Progress | None = None
) -> ImportBatch | None:
    """Store what was proposed. Returns None when the file holds nothing new."""
    plan = _ready(proposal.plan)
    season = plan.target.season
    contents = _contents(plan, progress)
    name = terminal_safe(file_name)[:FILE_NAME_LENGTH]
    with changing_imports(
        season.pk if season else None, actor=actor, action="import", kind=Kind.IMPORT
    ) as write:
        locked = write.season if season else None
        if proposal.stamp != _stamp(locked) or not _is_as_planned(plan):
            target = replace(plan.target, season=locked)
            plan = _ready(propose(file=proposal.file, target=target, answers=proposal.answers).plan)
            contents = _contents(plan, None)
        if not (plan.practice or plan.writes):
            return None
        batch = ImportBatch.objects.create(
            file_name=name, season=season, user=actor.account, added=plan.added, changed=plan.changed
        )
        write.note(f"Imported {name}: {batch.added:,} added, {batch.changed:,} changed")
        # Its own page has asked about each name that is like another.
        write.already_asked(*(namesake_key(it.person.name) for it in plan.newcomers if it.candidates))
        _store(write, plan, contents, batch)
    return batch


@contextmanager
def changing_imports(
    season_id: int | None, *, actor: Actor, action: str, kind: Kind = Kind.EDIT
) -> Iterator[Write]:
    """A write to a season or, for practice games, one that keeps every other such import out."""
    with changing(Scope(season=season_id), actor=actor, action=action, kind=kind) as write:
        if not season_id and connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_PRACTICE_LOCK])
        yield write


def _ready(plan: Plan) -> Plan:
    if not plan.is_ready:
        raise Refused(
            Code.NOT_READY,
            "Nothing was imported: there is a problem or an unanswered question. Check the file again.",
        )
    return plan


def _stamp(season: Season | None) -> object:
    if season:
        return stored_version(season)
    return ImportBatch.objects.filter(season=None).aggregate(made=Count("pk"), undone=Count("undone_at"))


def _is_as_planned(plan: Plan) -> bool:
    """Whether the stored games are still those that the plan saw.

    A ball in mid-game changes no revision, so the games themselves are compared.
    """
    expected = {planned.game.pk: planned.before for planned in plan.writes if planned.game.pk}
    stored = read_records(list(Game.objects.filter(pk__in=expected)))
    return {game.pk: record for game, record in stored.items()} == expected


def _is_correction(planned: PlannedScore) -> bool:
    side = planned.game.side
    return planned.game.pk is not None or bool(side and side.match and side.match.is_closed)


def _contents(plan: Plan, progress: Progress | None) -> list[Content]:
    """What to store for each new practice game, then for each game of the new lineups."""
    practice = [
        content_of(record_for(game.score, _ANYONE), game.scoring or "standard")
        for game in reporting(plan.practice, len(plan.practice), progress)
    ]
    filled = _filled_at_once(plan)
    return practice + [
        content_of(
            _record(filled[id(game)], _ANYONE) if id(game) in filled else record_of(game, ()), game.scoring
        )
        for game in plan.lineups
    ]


def _filled_at_once(plan: Plan) -> dict[int, PlannedScore]:
    """The scores that go in with their lineup, by the identity of its unsaved game."""
    return {id(planned.game): planned for planned in plan.writes if not _is_correction(planned)}


def _record(planned: PlannedScore, player_id: int | None) -> GameRecord:
    return planned.instead or record_for(
        planned.source.score, player_id, is_substitute=planned.is_substitute
    ).in_place_of(planned.before)


def _store(write: Write, plan: Plan, contents: Sequence[Content], batch: ImportBatch) -> None:
    newcomers = _create_players(plan, batch)
    newcomers |= create_guests(plan, batch)

    def player(game: SheetGame) -> int | None:
        if game.thrown_by:
            return newcomers[game.person.key]
        return None if game.person == NOBODY else plan.player_of(game) or newcomers[game.person.key]

    def record(planned: PlannedScore) -> GameRecord:
        return _record(
            planned, planned.before.player_id if planned.source.is_blind else player(planned.source)
        )

    if batch.season:
        _register({each for planned in plan.writes if (each := player(planned.source))}, batch.season, batch)
    batch.replaced = {
        str(planned.game.pk): [planned.before.to_json(), record(planned).to_json()]
        for planned in plan.writes
        if planned.game.pk
    }
    filled = _filled_at_once(plan)
    corrections = [planned for planned in plan.writes if _is_correction(planned)]
    content = iter(contents)
    games = [NewGame(next(content), player(game), game.date, game.number) for game in plan.practice]
    for game in plan.lineups:
        player_id = record(filled[id(game)]).player_id if id(game) in filled else game.player_id
        games.append(NewGame(next(content), player_id, game.date, game.number, game.position, game.side_id))
    ids = insert_games(batch, games)
    store_orders(plan, ids, newcomers)
    inserted = dict(zip(map(id, plan.lineups), ids[len(plan.practice) :], strict=True))

    if batch.season:
        covering = [Game(pk=inserted[id(it)], replaces=it.replaces) for it in plan.lineups if it.replaces]
        Game.objects.bulk_update(covering, ["replaces"])
        made = Game.objects.filter(batch=batch).in_bulk()
        put_in = [(made[inserted[key]], planned.before) for key, planned in filled.items()]
        store_replaced({game: old for game, old in put_in if game.player_id != old.player_id})

    records = {planned.game.pk or inserted[id(planned.game)]: planned for planned in corrections}
    stored = Game.objects.in_bulk(records).items()
    write_records(write, {game: record(records[pk]) for pk, game in stored})
    batch.fingerprint = fingerprint(batch)
    batch.save()


def _create_players(plan: Plan, batch: ImportBatch) -> dict[str, int]:
    players = {
        person.key: Player(
            name=person.name,
            is_guest=person.is_guest,
            **({"uid": person.uid} if person.uid and keeps_uid else {}),
        )
        for person, keeps_uid in ((it.person, it.keeps_uid) for it in plan.newcomers)
    }
    batch.new_players = [player.pk for player in Player.objects.bulk_create(players.values())]
    return {key: player.pk for key, player in players.items()}


def _register(player_ids: set[int], season: Season, batch: ImportBatch) -> None:
    """Add whoever is not in the season yet, as a substitute."""
    missing = player_ids - set(season.registrations.values_list("player", flat=True))
    batch.new_registrations = [register(season, each).pk for each in Player.objects.in_bulk(missing).values()]
