"""Write a stored season as a season file. Optional keys appear only where they say something."""

import datetime
from collections import Counter
from collections.abc import Sequence
from typing import Any

from django.db.models import Case, Value, When
from django.db.models.functions import Coalesce, NullIf

from leagues.core.queries.books import read_money
from leagues.core.queries.contacts import captains_of
from leagues.core.queries.facts import load_facts
from leagues.core.queries.games import rolls_by_game
from leagues.core.queries.isolation import at_one_moment
from leagues.core.queries.privacy import OPEN, privacy_of
from leagues.exchange.season_file.bylaws import unused_divisions
from leagues.exchange.season_file.contents import (
    EXPORTED_BY,
    FORMAT,
    VERSION,
    SeasonFile,
    unless_empty,
)
from leagues.exchange.season_file.layout import laid_out
from leagues.exchange.season_file.money import write_money
from leagues.exchange.season_file.people import (
    Out,
    Person,
    stored_absences,
    stored_notices,
    stored_people,
    waiting_sign_ups,
)
from leagues.exchange.season_file.scores import write_score
from leagues.exchange.season_file.side_action import stored_side_action, write_books, write_nights
from leagues.models import Game, Registration, Season
from leagues.models.seasons import PARTICULARS
from leagues.rules.facts import (
    PACER,
    VACANCIES,
    GameFacts,
    MatchFacts,
    RegistrationFacts,
    SideFacts,
    TeamFacts,
    WeekFacts,
    as_carried,
    carried_highs,
    carried_totals,
    rosters_of,
)
from leagues.rules.match.record import GameRecord
from leagues.rules.points import points_number

Json = dict[str, Any]


def export_season(season: Season, *, is_public: bool = False) -> str:
    return write_season_file(stored_season(season, is_public=is_public))


@at_one_moment()
def stored_season(season: Season, *, is_public: bool = False) -> SeasonFile:
    """A copy that `is_public` leaves out what only those who run the league may see."""
    privacy = privacy_of(season.league_id) if is_public else OPEN
    facts, league = privacy.facts(load_facts(season)), season.league
    stored = Season.objects.get(pk=season.pk)
    games = Game.objects.filter(season=season)
    registrations = Registration.objects.filter(season=season)
    numbers = registrations.values_list("player", "association_number")
    editions = reversed(facts.rulebook.editions)
    usual = Case(
        *(When(side__match__week__number__gte=each.since, then=Value(each.scoring)) for each in editions)
    )
    week_scoring = Coalesce(NullIf("side__match__week__scoring", Value("")), usual)
    return SeasonFile(
        league=league.name,
        season=season.name,
        slug=season.slug,
        facts=facts,
        league_settings={
            name: getattr(league, name) for name in ("slug", "time_zone", "is_public", "report_hour", "paper")
        }
        | unless_empty(
            compact_report=league.compact_report,
            reports_to_bowlers=league.reports_to_bowlers and not is_public,
        ),
        season_settings=privacy.mask.values(
            {name: getattr(season, name) for name in ("is_archived", "report_message", "award_minimum_games")}
            | unless_empty(
                start_time=season.start_time, **{name: getattr(stored, name) for name in PARTICULARS}
            )
        ),
        rolls=rolls_by_game(games),
        other_scoring=dict(games.exclude(scoring=week_scoring).values_list("id", "scoring")),
        uids=dict(registrations.values_list("player", "player__uid")),
        unconfirmed=set(registrations.filter(needs_confirming=True).values_list("player", flat=True)),
        association_numbers={} if is_public else dict(numbers),
        people={} if is_public else stored_people(season),
        captains=captains_of(season),
        absences=[] if is_public else stored_absences(season, {each.player for each in facts.registrations}),
        notices=privacy.mask.values(stored_notices(season)),
        sign_ups=[] if is_public else waiting_sign_ups(season),
        money=read_money(stored) if stored.currency and not is_public else None,
        side_action=None if is_public else stored_side_action(stored),
    )


def write_season_file(file: SeasonFile) -> str:
    writer = _Writer(file)
    document = {
        "format": FORMAT,
        "version": VERSION,
        "exported_by": EXPORTED_BY,
        "league": file.league,
        "season": file.season,
        "slug": file.slug,
        "league_settings": {name.removeprefix("is_"): value for name, value in file.league_settings.items()},
        **{
            name.removeprefix("is_"): f"{value:%H:%M}" if isinstance(value, datetime.time) else value
            for name, value in file.season_settings.items()
        },
        "rules": file.facts.rules.to_dict(),
        **unless_empty(
            rule_changes=[each._asdict() for each in file.facts.rule_changes],
            empty_divisions=unused_divisions(file.facts),
            playoffs=file.facts.playoffs and file.facts.playoffs._asdict(),
        ),
        "bowlers": [writer.bowler(bowler) for bowler in file.facts.registrations],
        "teams": [writer.team(team) for team in file.facts.teams],
        "weeks": [writer.week(week) for week in file.facts.weeks],
        **unless_empty(
            absences=[writer.absence(each) for each in file.absences],
            notices=[each | {"until": each["until"].isoformat()} for each in file.notices],
            sign_ups=[each | {"sent_at": each["sent_at"].isoformat()} for each in file.sign_ups],
            money=file.money and write_money(file.money, file.facts),
            side_action_books=file.side_action and write_books(file.side_action, file),
        ),
    }
    return laid_out(document)


class _Writer:
    def __init__(self, file: SeasonFile) -> None:
        self.file = file
        self.rulebook = file.facts.rulebook
        self.rules = self.rulebook.first
        """Those of the week that is being written."""
        self.bowlers = {bowler.player: bowler for bowler in file.facts.registrations}
        self.rosters = rosters_of(file.facts)
        self.pots = write_nights(file.side_action, file) if file.side_action else {}

    def bowler(self, bowler: RegistrationFacts) -> Json:
        entry: Json = {"id": bowler.code, "name": bowler.name}
        if bowler.entering_average is not None:
            entry["entering_average"] = bowler.entering_average
        return entry | unless_empty(
            carried_pins=bowler.carried_pins,
            carried_games=bowler.carried_games,
            carried_points=points_number(bowler.carried_points),
            **as_carried(carried_highs(bowler)),
            division=bowler.division,
            needs_confirming=bowler.player in self.file.unconfirmed,
            uid=str(self.file.uids.get(bowler.player, "")),
            association_number=self.file.association_numbers.get(bowler.player),
            **self.file.people.get(bowler.player, Person())._asdict(),
        )

    def team(self, team: TeamFacts) -> Json:
        roster = [self.bowlers[player].code for player in self.rosters[team.id]]
        captain = self.file.captains.get(team.id)
        now, earlier = carried_totals(team), carried_totals(team, earlier=True)
        return {"number": team.number, "name": team.name, "roster": roster} | unless_empty(
            captain=captain and self.bowlers[captain].code,
            **{f"carried_{name}": points_number(total) for name, total in now.items()},
            **{f"carried_earlier_{name}": points_number(total) for name, total in earlier.items()},
            **as_carried(carried_highs(team)),
            **{f"carried_segment_{key}": pins for key, pins in carried_highs(team, segment=True).items()},
            withdrawn_week=team.withdrawn_week,
            division=team.division,
            seed=team.seed,
        )

    def absence(self, out: Out) -> Json:
        entry = {"date": out.date.isoformat(), "bowler": self.bowlers[out.bowler].code}
        return entry | unless_empty(substitute=out.substitute and self.bowlers[out.substitute].code)

    def week(self, week: WeekFacts) -> Json:
        terms = week.terms
        self.rules = self.rulebook.in_week(week.number).on(terms)
        return {
            "number": week.number,
            "date": week.date.isoformat(),
            **unless_empty(
                segment=week.segment != 1 and week.segment,
                position_round=week.position_round,
                closed=week.closed,
                called_off=[date.isoformat() for date in week.called_off],
                games=terms.games,
                scoring=terms.scoring,
                playoff=terms.playoff and terms.playoff._asdict(),
            ),
            **({} if terms.points_factor == 1 else {"points_factor": points_number(terms.points_factor)}),
            **({} if terms.in_averages else {"in_averages": False}),
            "matches": [self._match(match, week) for match in week.matches],
            **unless_empty(side_action=self.pots.get(week.number)),
        }

    def _match(self, match: MatchFacts, week: WeekFacts) -> Json:
        date = match.date and match.date.isoformat()
        return {
            "lane": match.lane,
            **unless_empty(
                date=date, postponed=match.postponed, closed=match.closed, for_place=match.for_place
            ),
            **({"closed": match.closed} if week.closed else {}),
            "sides": [self._side(side) for side in match.sides],
        }

    def _side(self, side: SideFacts) -> Json:
        entry = {"team": side.team.number} | unless_empty(forfeit=side.forfeit)
        if side.games:
            entry["lineup_before_forfeit" if side.forfeit else "lineup"] = self._lineup(side)
        if side.points_override is not None:
            entry["points_override"] = {
                "points": points_number(side.points_override),
                "reason": side.points_reason,
            }
        if side.roster is not None:
            # If a regular has been removed from the season, the next on the roster must not move up.
            first = side.roster[: self.rules.team_size]
            roster = side.roster if all(player in self.bowlers for player in first) else first
            entry["roster"] = [self.bowlers[player].code for player in roster if player in self.bowlers]
        overrides = [
            {"bowler": self.bowlers[player].code, **override._asdict()}
            for player, override in side.handicap_overrides.items()
        ]
        return entry | unless_empty(
            handicap_overrides=sorted(overrides, key=lambda each: each["bowler"]),
            extras=self._extras(side),
            tie_break=side.tie_break,
        )

    def _extras(self, side: SideFacts) -> list[Json]:
        rows: dict[int, dict[int, GameFacts]] = {}
        for game in sorted(side.extras):
            rows.setdefault(game.position, {})[game.number] = game
        entries = []
        for games in rows.values():
            first = games[min(games)]
            unbowled = first._replace(total=None, id=0)
            row = [games.get(number, unbowled) for number in range(1, self.rules.games_per_night + 1)]
            entries.append(self._position(row, side.team) | unless_empty(pacer=first.status == PACER))
        return entries

    def _lineup(self, side: SideFacts) -> list[Json]:
        entered = {(game.position, game.number): game for game in side.games}
        numbers = range(1, self.rules.games_per_night + 1)
        return [
            self._position(
                [entered.get((position, number)) or GameFacts(position, number, None) for number in numbers],
                side.team,
            )
            for position in range(1, self.rules.team_size + 1)
        ]

    def _position(self, games: Sequence[GameFacts], team: TeamFacts) -> Json:
        entry: Json = {}
        usual = None
        if places := Counter((game.player, game.substitute) for game in games if game.player):
            usual, substitute = places.most_common(1)[0][0]
            entry["bowler"] = self.bowlers[usual].code
            if substitute != (self.bowlers[usual].team != team.id):
                entry["substitute"] = substitute
        entry |= unless_empty(replaces=self._replaced(games[0]))
        return entry | {"games": [self._game(game, usual, entry, team) for game in games]}

    def _replaced(self, game: GameFacts) -> str | None:
        return self.bowlers[game.replaces].code if game.replaces in self.bowlers else None

    def _game(self, game: GameFacts, usual: int | None, position: Json, team: TeamFacts) -> object:
        substitute = position.get("substitute")
        bowler = self.bowlers[game.player] if game.player else None
        rolls = self.file.rolls.get(game.id, ())
        scoring = self.file.other_scoring.get(game.id)
        details = unless_empty(scoring=scoring)
        if game.player != (None if game.status in VACANCIES else usual):
            details["bowler"] = bowler.code if bowler else None
        if bowler and game.substitute != (bowler.team != team.id if substitute is None else substitute):
            details["substitute"] = game.substitute
        if self._replaced(game) != position.get("replaces"):
            details["replaces"] = self._replaced(game)
        return write_score(GameRecord.from_facts(game, rolls), scoring or self.rules.scoring, details)
