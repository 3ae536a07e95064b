"""Change, withdraw or remove an entry, and change a bowler or the divisions."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from leagues.accounts.queries import exclusive_players
from leagues.core.queries.rows import in_batches
from leagues.core.queries.scopes import subject_of
from leagues.core.services.describing import describe_changes
from leagues.core.services.writing import Actor, Write
from leagues.errors import Code, Refused
from leagues.lanes.services.baker_orders import store_turns
from leagues.models import Entrant, EventEntry, Game, Member, Player, Tournament
from leagues.models.tournaments import SOURCE_LENGTH
from leagues.rules.baker import starting_turns
from leagues.rules.facts import ABSENT
from leagues.rules.wording.notes import Note, changed
from leagues.rules.wording.phrases import counted, listed
from leagues.setup.services.players import forget_unused, rename
from leagues.tournaments.rules.bands import Band, averages_in, band_of
from leagues.tournaments.rules.entering import NewBowler
from leagues.tournaments.rules.facts import TournamentFacts
from leagues.tournaments.rules.league_averages import LeagueAverage, warning
from leagues.tournaments.services.changing import changing_tournament
from leagues.tournaments.services.entries import ACTION, add_bowlers
from leagues.tournaments.services.leaving import let_go
from leagues.tournaments.services.seating import drop_games

_OF_THE_PLAYER = ("name", "is_junior")
_OTHER_BOWLERS = "This entry’s bowlers have just been changed. Look again."


def edit_entry(
    *, entry: EventEntry, name: str, division: str, squad: str, order: Sequence[int], actor: Actor
) -> None:
    """`squad` is a key, and `order` has its players' ids. In another squad it has no lane yet."""
    with _changing_entry(entry, actor) as (write, _, entry, title):
        values: dict[str, Any] = {"name": name, "division": division}
        values["squad"] = entry.event.squads.get(key=squad) if squad else None
        if values["squad"] != entry.squad:
            values["lane"] = None
        for column, value in values.items():
            if (old := getattr(entry, column)) != value:
                write.note(changed(f"{title}, {column}", str(old or "none"), str(value or "none")))
        EventEntry.objects.filter(pk=entry.pk).update(**values)
        members = _players_of(entry)
        if sorted(order) != sorted(members):
            raise Refused(Code.STALE, _OTHER_BOWLERS)
        if list(order) != members:
            _line_up(entry, order)
            write.note(f"{title}, order: {', '.join(str(each) for each in entry.members.all())}")


def swap_bowler(*, entry: EventEntry, leaving: int, joining: NewBowler, actor: Actor) -> None:
    """Any scores of the one who leaves become the other's, once the director has agreed to that."""
    with _changing_entry(entry, actor) as (write, facts, entry, title):
        members, tournament = _players_of(entry), entry.event.tournament
        if leaving not in members:
            raise Refused(Code.STALE, _OTHER_BOWLERS)
        if joining.player in members:
            raise Refused(Code.TAKEN, f"{joining.name} is already in this entry.")
        player, old = add_bowlers(write, tournament, [joining])[joining.person], facts.bowlers[leaving].name
        begun = Game.objects.filter(entry=entry).begun()
        if theirs := list(begun.filter(player=leaving).order_by("pk").values_list("pk", "total")):
            scores = listed([str(total) if total is not None else "a game under way" for _, total in theirs])
            write.ask(
                f"{old} has {scores} in this entry. Those scores become {joining.name}’s, with their "
                f"handicap. Go on only if {joining.name} bowled them, or is to finish in their place."
            )
            Game.objects.filter(pk__in=[pk for pk, _ in theirs]).update(player=player)
        elif (entry.guest_id and begun.exists()) or entry.team_totals.exists():
            write.ask(f"The team keeps its scores, but {joining.name}’s average counts in all its handicap.")
        _line_up(entry, [player if each == leaving else each for each in members])
        write.note(changed(f"{title}, bowler", old, joining.name))
        if missed := Game.objects.filter(entry=entry, player=leaving, status=ABSENT).update(player=player):
            write.ask(
                f"{old} missed {counted(missed, 'game')}, which will count as missed by {joining.name}."
            )
        drop_games(list(Game.objects.filter(entry=entry, player=leaving).values_list("pk", flat=True)))
        let_go(tournament, facts, [leaving])


def set_withdrawn(*, entry: EventEntry, is_withdrawn: bool, actor: Actor) -> None:
    with _changing_entry(entry, actor) as (write, _, entry, title):
        if entry.is_withdrawn != is_withdrawn:
            EventEntry.objects.filter(pk=entry.pk).update(is_withdrawn=is_withdrawn)
            write.note(f"{title}: {'withdrew' if is_withdrawn else 'is back in'}")


def remove_entry(*, entry: EventEntry, actor: Actor) -> None:
    with _changing_entry(entry, actor) as (write, facts, entry, title):
        if entry.team_totals.exists() or any(entry.code in it.seeds for it in entry.event.stages.all()):
            raise Refused(Code.IN_USE, "This entry has gone on to a stage. Withdraw it instead.")
        members = _players_of(entry)
        drop_games(list(Game.objects.filter(entry=entry).values_list("pk", flat=True)))
        EventEntry.objects.filter(pk=entry.pk).delete()
        let_go(entry.event.tournament, facts, members)
        forget_unused([entry.guest_id] if entry.guest_id else [])
        write.note(f"{title}: removed")
        write.ask("Its fee leaves the fund, and is owed back if it was paid. A withdrawal keeps the fee.")


@contextmanager
def _changing_entry(
    entry: EventEntry, actor: Actor
) -> Iterator[tuple[Write, TournamentFacts, EventEntry, str]]:
    """Gives it as it is under the lock, and what the log calls it."""
    with changing_tournament(
        entry.event.tournament, actor=actor, action=ACTION, event=entry.event_id, subject=subject_of(entry)
    ) as (write, now):
        entry = write.current(entry)
        name = now.facts.name_of(now.event(entry.event.key).entries[entry.code].facts)
        yield write, now.facts, entry, f"{entry.event}, {name}"


def _players_of(entry: EventEntry) -> list[int]:
    return list(entry.members.values_list("player", flat=True))


def _line_up(entry: EventEntry, players: Sequence[int]) -> None:
    """A Baker game that has not begun takes this order too."""
    for member, player in zip(entry.members.all(), players, strict=True):
        Member.objects.filter(pk=member.pk).update(player=player)
    games = Game.objects.filter(entry=entry, is_baker=True)
    for game in games.exclude(pk__in=games.begun()).values_list("pk", flat=True):
        store_turns(game, starting_turns(players))


def edit_bowler(
    *, entrant: Entrant, values: Mapping[str, Any], league: LeagueAverage | None = None, actor: Actor
) -> None:
    """`values` are those that were changed, of the entrant or the player. `league` is the one on offer."""
    own = {name: value for name, value in values.items() if name not in _OF_THE_PLAYER}
    players = (entrant.player_id,) if len(own) < len(values) else ()
    with changing_tournament(
        entrant.tournament, actor=actor, action=ACTION, subject=subject_of(entrant), players=players
    ) as (write, _):
        entrant = write.current(entrant)
        player = entrant.player
        if players and not exclusive_players(actor.user).contains(player):
            raise Refused(Code.FORBIDDEN, f"{player} bowls elsewhere too. Ask an administrator.")
        if "is_junior" in values:
            write.note(*describe_changes(player, {"is_junior": values["is_junior"]}))
            Player.objects.filter(pk=player.pk).update(is_junior=values["is_junior"])
        rename(write, player, values.get("name", player.name))
        write.note(*describe_changes(entrant, {name: own[name] for name in own if name != "contact"}))
        if own.get("contact", entrant.contact) != entrant.contact:
            write.note(Note(f"Changed the contact details of {player}", outlasts_revert=True))
        if "average" in own:
            source = league.source if league and league.average == own["average"] else ""
            own["average_source"] = source[:SOURCE_LENGTH]
            if doubt := warning(player.name, own["average"], league):
                write.ask(doubt)
        Entrant.objects.filter(pk=entrant.pk).update(**own)


def fill_divisions(*, tournament: Tournament, key: str | None, bands: Sequence[Band], actor: Actor) -> None:
    """Of an event's entries, or with no `key` of all-events' bowlers. Those in no band stay as they are."""
    with changing_tournament(tournament, actor=actor, action=ACTION, subject=f"bands:{key}") as (write, now):
        found = defaultdict(list)
        for pk, average in averages_in(now.facts, key).items():
            found[band_of(average, bands)].append(pk)
        for band in bands:
            for some in in_batches(found[band]):
                rows = (
                    EventEntry.objects.filter(pk__in=some)
                    if key
                    else tournament.entrants.filter(player__in=some)
                )
                rows.update(division=band.division)
        sizes = [
            f"{it.division} has {len(found[it])}, from {it.lowest}" for it in sorted(bands, reverse=True)
        ]
        write.note(f"{now.event(key).facts.name if key else 'All-events'}, divisions: {'; '.join(sizes)}")
        write.ask(
            "Each division has its own places and prizes. Divisions that were given before are replaced."
        )
        if outside := len(found[None]):
            write.ask(f"Left as they are, with no average or below every band: {counted(outside, 'other')}.")
