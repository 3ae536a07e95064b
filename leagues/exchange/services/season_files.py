"""Store a whole season, all or nothing."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from django.db.models import QuerySet
from django.utils.text import slugify

from leagues.core.queries.access import managed_leagues
from leagues.core.queries.terms import rulebook_columns, terms_columns
from leagues.core.services.names import free_slug
from leagues.core.services.scores import fill_game, in_order_of_play
from leagues.core.services.writing import Actor, Kind, Scope, changing
from leagues.errors import Code, Refused
from leagues.exchange.season_file.contents import SeasonFile
from leagues.exchange.season_file.side_action import stored_side_action
from leagues.exchange.services.file_players import find_players, secretary_of
from leagues.exchange.services.season_backups import backed_up_first
from leagues.exchange.services.season_books import check_passes, kept_rosters, store_books
from leagues.exchange.services.season_people import store_news, store_people, without_erased
from leagues.exchange.services.season_pots import store_side_action
from leagues.models import (
    Game,
    HandicapOverride,
    League,
    Link,
    Match,
    Player,
    Registration,
    Roll,
    Season,
    Sheet,
    Side,
    Team,
    Week,
)
from leagues.nights.services.advancing import advance
from leagues.rules.facts import BOWLED, PARTIAL, RegistrationFacts, SideFacts, night_of
from leagues.rules.match.record import GameRecord
from leagues.rules.season.calendar import withdrawn_week
from leagues.setup.services.players import forget_unused

IMPORT_SEASON = "import season"
MOST_GAMES_LOGGED = 30_000
_BATCH = 2000
_COPIED_FIELDS = set(RegistrationFacts._fields) - {"player", "name", "team", "position"}


def season_to_replace(file: SeasonFile, actor: Actor) -> Season | None:
    existing = Season.objects.select_related("league").filter(slug=file.slug).first()
    if existing and not _leagues_of(actor).contains(existing.league):
        raise Refused(
            Code.TAKEN, f"slug: {file.slug} is another league’s season. Give the file another slug."
        )
    return existing


def import_season(
    *,
    file: SeasonFile,
    actor: Actor,
    replace: bool = False,
    tell_of_backup: Callable[[Path], object] = lambda path: None,
) -> Season:
    """Store a season file. A secretary's reaches only their own leagues and bowlers; the rest are new.

    A replaced season keeps its published reports, its history and its ledger. If it is too large to be
    reverted from the log, the site is backed up first.
    """
    existing = season_to_replace(file, actor)
    if existing and not replace:
        raise Refused(
            Code.TAKEN,
            f"slug: there is already a season {file.slug} ({existing}). "
            "Use --replace to overwrite it, or give the file another slug.",
        )
    is_large = existing is not None and _outgrows_log(existing, file)
    is_yet_to_agree = not (actor.agreed or actor.agrees_to_all)
    if not is_large or actor.is_trial or is_yet_to_agree:
        return _import(file, existing, actor, is_large=is_large)
    with backed_up_first() as backup:
        season = _import(file, existing, actor, is_large=True)
    tell_of_backup(backup)
    return season


def _outgrows_log(season: Season, file: SeasonFile) -> bool:
    """The log would hold every game as it was and as it is, and a huge season's do not fit in memory."""
    sides = (side for week in file.facts.weeks for match in week.matches for side in match.sides)
    return max(season.games.count(), sum(len(side.games) for side in sides)) > MOST_GAMES_LOGGED


def _import(file: SeasonFile, existing: Season | None, actor: Actor, *, is_large: bool) -> Season:
    bowlers = existing.registrations.values_list("player", flat=True) if existing else ()
    scope = Scope(season=existing.pk if existing else None, players=tuple(bowlers), without_games=is_large)
    with changing(scope, actor=actor, action=IMPORT_SEASON, kind=Kind.UPKEEP) as write:
        if existing:
            write.require_reason()  # Whoever overwrites a season sees all that it does, settled or not.
        former = write.current(existing) if existing else None
        if is_large and former and existing and former.revision != existing.revision:
            raise Refused(Code.STALE, "The season changed while the site was being backed up. Try again.")
        file = without_erased(file, secretary_of(actor))
        rosters = kept_rosters(former, file.facts) if former and former.currency else {}
        side_action = stored_side_action(former) if former else None
        season, players = _store(file, former, actor)
        store_books(write, season, file.money, players, former=former, rosters=rosters)
        store_side_action(write, season, file, players, side_action)
        check_passes(season)
        store_people(season, file, players)
        if not existing:
            store_news(season, file, players)
        forget_unused(scope.players)
        advance(season.pk)
        write.log_under(season)
        write.note("Replaced the season from a season file" if existing else "Imported the season")
        if is_large:
            write.note("The site is backed up first, as History cannot revert so large a season")
    season.refresh_from_db()
    return season


def _leagues_of(actor: Actor) -> QuerySet[League]:
    return managed_leagues(user) if (user := secretary_of(actor)) else League.objects.all()


def _store(file: SeasonFile, existing: Season | None, actor: Actor) -> tuple[Season, dict[int, Player]]:
    former: dict[str, Player] = {}
    team_ids: dict[int, int] = {}
    links: list[Link] = []
    numbers: dict[int, str] = {}
    if existing:
        former = {row.code: row.player for row in existing.registrations.select_related("player")}
    # Before the season is emptied, as that takes its bowlers out of a secretary's reach.
    players = find_players(file.facts.registrations, file.uids, former, secretary_of(actor))
    if existing:
        # A public copy of the season has none of these.
        numbers = dict(existing.registrations.values_list("player", "association_number"))
        # Reports and previews know a team by its id.
        team_ids = dict(existing.teams.values_list("number", "pk"))
        # Captains have printed their links, and calendars hold theirs, so these outlast the teams' rows.
        links = list(Link.objects.filter(team__season=existing))
        Link.objects.filter(team__season=existing).update(team=None)
        _empty(existing)
    season = Season(
        pk=existing.pk if existing else None,
        league=_league(file, existing.league if existing else None, actor),
        name=file.season,
        slug=file.slug,
        **rulebook_columns(file.facts.rulebook),
        playoffs=file.facts.playoffs._asdict() if file.facts.playoffs else {},
        **file.season_settings,
    )
    season.holds_mail = season.is_archived
    season.save()
    teams = _store_teams(season, file, players, team_ids, numbers)
    _store_weeks(season, file, teams, players)
    staying = {team.pk for team in teams.values()}
    Link.objects.bulk_update([link for link in links if link.team_id in staying], ["team"])
    Link.objects.filter(pk__in=[link.pk for link in links if link.team_id not in staying]).delete()
    return season, players


def _empty(season: Season) -> None:
    sheets = list(Sheet.objects.filter(match__week__season=season).values_list("pk", flat=True))
    while some := list(season.games.values_list("pk", flat=True)[:_BATCH]):
        Game.objects.filter(pk__in=some).delete()
    season.weeks.all().delete()
    Sheet.objects.filter(pk__in=sheets).delete()
    season.registrations.all().delete()
    season.teams.all().delete()


def _league(file: SeasonFile, former: League | None, actor: Actor) -> League:
    """Find or make the file's league.

    A season joins the league of the same name (and slug, if the file gives one), whose settings stay.
    """
    settings = dict(file.league_settings)
    slug = settings.pop("slug", None)
    namesakes = _leagues_of(actor).filter(name=file.league).order_by("pk")
    if former and former.name == file.league:
        league: League | None = former
    else:
        # A league whose slug was taken when it first arrived is here under that slug and a number.
        league = (namesakes.filter(slug__regex=rf"^{slug}(-[0-9]+)?$") if slug else namesakes).first()
    if league is None:
        free = free_slug(League, str(slug or slugify(file.league)[:70] or file.slug))
        league = League.objects.create(name=file.league, slug=free, **settings)
        league.secretaries.add(*filter(None, [actor.account]))
        return league
    if league.is_public and settings.get("is_public") is False:
        raise Refused(
            Code.INVALID,
            f"league_settings.public: the season is private, but {league.name} is public here. "
            "Make the league private first, or change the file.",
        )
    return league


def _store_teams(
    season: Season,
    file: SeasonFile,
    players: Mapping[int, Player],
    ids: Mapping[int, int],
    numbers: Mapping[int, str],
) -> dict[int, Team]:
    teams = {
        team.id: Team(
            season=season,
            captain=players[file.captains[team.id]] if team.id in file.captains else None,
            **team._asdict()
            | {"id": ids.get(team.number), "withdrawn_week": withdrawn_week(file.facts, team)},
        )
        for team in file.facts.teams
    }
    Team.objects.bulk_create(teams.values())
    Registration.objects.bulk_create(
        Registration(
            season=season,
            player=players[bowler.player],
            team=None if bowler.team is None else teams[bowler.team],
            position=bowler.position or 0,
            needs_confirming=bowler.player in file.unconfirmed,
            association_number=file.association_numbers.get(bowler.player)
            or numbers.get(players[bowler.player].pk, ""),
            **{name: getattr(bowler, name) for name in _COPIED_FIELDS},
        )
        for bowler in file.facts.registrations
    )
    return teams


def _store_weeks(
    season: Season, file: SeasonFile, teams: Mapping[int, Team], players: Mapping[int, Player]
) -> None:
    weeks: list[Week] = []
    matches: list[Match] = []
    sides: list[tuple[Match, Side, SideFacts]] = []
    for week in file.facts.weeks:
        weeks.append(
            Week(
                season=season,
                number=week.number,
                date=week.date,
                segment=week.segment,
                is_position_round=week.position_round,
                is_closed=week.closed,
                called_off=[date.isoformat() for date in week.called_off],
                **terms_columns(week.terms),
            )
        )
        for facts in week.matches:
            match = Match(
                week=weeks[-1],
                sheet=Sheet(),
                lane=facts.lane,
                date=facts.date,
                is_postponed=facts.postponed,
                is_closed=facts.closed,
                for_place=facts.for_place,
            )
            matches.append(match)
            for number, side in enumerate(facts.sides, 1):
                sides.append((match, _side(match, number, teams[side.team.id], side, players), side))
    Week.objects.bulk_create(weeks)
    Sheet.objects.bulk_create(match.sheet for match in matches)
    Match.objects.bulk_create(matches)
    Side.objects.bulk_create(side for _, side, _ in sides)
    HandicapOverride.objects.bulk_create(
        HandicapOverride(side=side, player=players[player], **override._asdict())
        for _, side, facts in sides
        for player, override in facts.handicap_overrides.items()
    )
    _store_games(season, file, sides, players)


def _store_games(
    season: Season,
    file: SeasonFile,
    sides: Iterable[tuple[Match, Side, SideFacts]],
    players: Mapping[int, Player],
) -> None:
    games: list[Game] = []
    rolls: list[Roll] = []
    rulebook = file.facts.rulebook
    for match, side, side_facts in sides:
        side_rolls = []
        scoring = match.week.scoring or rulebook.in_week(match.week.number).scoring
        for facts in (*side_facts.games, *side_facts.extras):
            game = Game(
                season_id=season.pk,
                side_id=side.pk,
                date=night_of(match.week.date, match.date),
                position=facts.position,
                number=facts.number,
                scoring=file.other_scoring.get(facts.id, scoring),
                replaces=facts.replaces and players[facts.replaces].pk,
            )
            player = None if facts.player is None else players[facts.player].pk
            record = GameRecord.from_facts(facts._replace(player=player), file.rolls.get(facts.id, ()))
            side_rolls += fill_game(game, record)
            games.append(game)
        rolls += in_order_of_play(side_rolls)
        if len(games) + len(rolls) >= _BATCH:
            _flush(games, rolls)
    _flush(games, rolls)


def _side(match: Match, number: int, team: Team, facts: SideFacts, players: Mapping[int, Player]) -> Side:
    to_bowl = [game.number for game in facts.games if game.total is None and game.status in (BOWLED, PARTIAL)]
    return Side(
        sheet=match.sheet,
        match=match,
        team=team,
        number=number,
        game_number=min(to_bowl, default=max((game.number for game in facts.games), default=1)),
        forfeit=facts.forfeit,
        points_override=facts.points_override,
        points_reason=facts.points_reason,
        tie_break=facts.tie_break,
        roster=facts.roster and [players[player].pk for player in facts.roster],
    )


def _flush(games: list[Game], rolls: list[Roll]) -> None:
    Game.objects.bulk_create(games)
    Roll.objects.bulk_create(rolls)
    games.clear()
    rolls.clear()
