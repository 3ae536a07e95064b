"""Games bowled beside a lineup: extra scores, and pacers'."""

from collections.abc import Sequence

from leagues.core.queries.rosters import regulars_of
from leagues.core.queries.terms import rules_of
from leagues.core.services.scores import store_record
from leagues.core.services.writing import Actor, Write
from leagues.errors import Code, Refused
from leagues.models import Game, Match, Side
from leagues.nights.services.match_changes import changing_match, match_title, require_date
from leagues.rules.facts import EXTRA, PACER, VACANCIES, night_of
from leagues.rules.match.record import GameRecord
from leagues.rules.settings import MAX_EXTRAS, MAX_LINEUP
from leagues.rules.wording.notes import changed
from leagues.setup.services.rosters import NewSubstitute, registered


def set_extras(
    *,
    match_id: int,
    side_id: int,
    bowler: int | NewSubstitute,
    totals: Sequence[int | None],
    is_pacer: bool,
    is_new: bool,
    actor: Actor,
) -> None:
    """Give a bowler these games beside a side's lineup, in place of theirs. None is not bowled."""
    with changing_match(match_id, actor=actor, action="score") as (write, match):
        side, player = match.sides.get(pk=side_id), registered(write, bowler)
        registration = write.season.registrations.get(player=player)
        rules = rules_of(write.season, match.week)
        if len(totals) != rules.games_per_night:
            raise Refused(Code.STALE, "The number of games has changed. Check the scores again.")
        beside = Game.objects.filter(side__match=match).beside_lineups()
        stored = {game.number: game for game in beside.filter(player=player)}
        if stored and (is_new or any(game.side_id != side_id for game in stored.values())):
            raise Refused(Code.TAKEN, f"{registration} already has extra scores in this match. Change those.")
        _check_free(match, player, str(registration), totals)
        was = _in_words(
            [stored[n].total if n in stored else None for n in range(1, len(totals) + 1)],
            any(g.status == PACER for g in stored.values()),
        )
        position = next(iter(stored.values())).position if stored else _free_position(side)
        status = PACER if is_pacer else EXTRA
        for number, total in enumerate(totals, 1):
            game = stored.get(number)
            if total is None:
                if game:
                    game.delete()
            elif game and game.total == total:
                Game.objects.filter(pk=game.pk).update(status=status)  # Any balls stay.
            else:
                if game is None:
                    require_date(match)
                game = game or _new_game(write, match, side, position, number, rules.scoring)
                store_record(
                    game,
                    GameRecord(player, status, total, is_substitute=player not in regulars_of(side)),
                )
        if was != (now := _in_words(totals, is_pacer)):
            write.note(changed(f"{match_title(match)}, beside the lineup, {registration}", was, now))


def _new_game(write: Write, match: Match, side: Side, position: int, number: int, scoring: str) -> Game:
    date = night_of(match.week.date, match.date)
    return Game.objects.create(
        season=write.season, side=side, date=date, position=position, number=number, scoring=scoring
    )


def _check_free(match: Match, player: int, name: str, totals: Sequence[int | None]) -> None:
    numbers = [number for number, total in enumerate(totals, 1) if total is not None]
    in_lineup = Game.objects.filter(side__match=match, player=player, number__in=numbers).in_lineups()
    if game := in_lineup.exclude(status__in=VACANCIES).order_by("number").first():
        raise Refused(
            Code.INVALID,
            f"{name} is in the lineup for game {game.number}, so cannot have an extra score too.",
        )


def _free_position(side: Side) -> int:
    taken = set(side.games.values_list("position", flat=True))
    for position in range(MAX_LINEUP + 1, MAX_LINEUP + MAX_EXTRAS + 1):
        if position not in taken:
            return position
    raise Refused(Code.LIMIT, f"A team can have at most {MAX_EXTRAS} extra bowlers.")


def _in_words(totals: Sequence[int | None], is_pacer: bool) -> str:
    if all(total is None for total in totals):
        return "none"
    return " ".join("–" if total is None else str(total) for total in totals) + " as a pacer" * is_pacer
