"""Turn a sign-up into a team, registrations and contacts, and take those contacts back with a revert."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from leagues.core.queries.rows import RowChange
from leagues.core.queries.scopes import subject_of
from leagues.core.services.describing import describe_changes
from leagues.core.services.letters import drop_letters, write_to
from leagues.core.services.names import clean_name
from leagues.core.services.writing import Actor, Scope, Write, changing
from leagues.errors import Code, Refused
from leagues.models import Change, Contact, Letter, Player, Registration, SignUp, Team
from leagues.people.queries.sign_ups import applicants, carried_registrations, mark_of, open_places
from leagues.people.rules.sign_ups import Applicant, Details, contact_values
from leagues.people.services.contacts import clear_contact, store_contact
from leagues.people.services.sign_up_links import ACTION
from leagues.people.services.sign_ups import check_waiting, settle
from leagues.reports.services.bowlers import follow_contacts
from leagues.rules.names import name_key
from leagues.rules.wording.notes import REVERT, Note
from leagues.rules.wording.phrases import listed
from leagues.setup.services.lineups_from_rosters import lineups_following
from leagues.setup.services.rosters import enter_rosters
from leagues.setup.services.teams import team_named
from leagues.setup.sheets import SheetBowler, SheetTeam
from leagues.setup.sheets.values import SUBSTITUTES


class Who(NamedTuple):
    """One of the league's bowlers by id, or else someone new."""

    player: int | None = None
    replaces: str = ""
    """The mark of their stored details, if the secretary chose to replace those."""


class Decision(NamedTuple):
    who: Mapping[int, Who]
    """By their place on the sign-up, from 0. Anyone else is left out."""
    team: Team | None = None
    """With none, a team is a new one, and a lone bowler a substitute."""
    team_name: str = ""
    keeps_others: bool = False
    """Those on the team who are not on the sign-up stay, after those who are."""


def approve(*, sign_up: SignUp, decision: Decision, actor: Actor) -> int:
    """Returns how many were told by mail."""
    returning = tuple(who.player for who in decision.who.values() if who.player)
    scope = Scope(season=sign_up.season_id, players=returning, subject=subject_of(sign_up))
    with changing(scope, actor=actor, action=ACTION) as write, lineups_following(write):
        sign_up = write.current(sign_up)
        check_waiting(sign_up)
        carried = carried_registrations(write.season, returning)
        if len(carried) < len(returning):
            raise Refused(Code.GONE, "A bowler whom you chose is no longer in the league. Choose again.")
        typed, is_team = applicants(sign_up), sign_up.kind == SignUp.Kind.TEAM
        players = {at: _player(write, typed[at], who) for at, who in decision.who.items()}
        write.note(f"Approved the sign-up of {decision.team_name or players[0]}")
        team = _signed_team(write, decision) if is_team else _team_with_room(write, decision.team, returning)
        _register(write, team, {player: typed[at] for at, player in players.items()}, carried)
        if is_team and team:
            _arrange(write, team, players, keeps_others=decision.keeps_others)
        stored = [_take_details(write, sign_up, typed[at], players[at], decision.who[at]) for at in players]
        decided = SignUp.objects.filter(pk=sign_up.pk)
        decided.update(contacts_set=[each for each in stored if each])
        settle(decided, SignUp.Status.APPROVED, actor)
        follow_contacts(write.season.league_id)
        return _tell(write, sign_up, team, list(players.values()))


def _player(write: Write, applicant: Applicant, who: Who) -> Player:
    """A sign-up can add a mark of privacy, but never clear one."""
    marks = {mark: True for mark in ("is_junior", "asks_privacy") if getattr(applicant, mark)}
    if not who.player:
        return Player.objects.create(name=clean_name(applicant.name), **marks)
    player, values = Player.objects.get(pk=who.player), marks | {"is_archived": False}
    write.note(*describe_changes(player, values))
    Player.objects.filter(pk=player.pk).update(**values)
    return player


def _signed_team(write: Write, decision: Decision) -> Team:
    name, team = clean_name(decision.team_name), decision.team and write.current(decision.team)
    if team and name_key(team.name) == name_key(name):
        return team
    if other := next(
        (each for each in write.season.teams.all() if name_key(each.name) == name_key(name)), None
    ):
        raise Refused(Code.TAKEN, f"There is already a team called {other}. Choose it, or give another name.")
    if not team:
        return team_named(write.season, name)
    write.note(*describe_changes(team, {"name": name}))
    write.ask(f"{team} will be called {name}.")
    Team.objects.filter(pk=team.pk).update(name=name)
    return write.current(team)


def _team_with_room(write: Write, team: Team | None, returning: Sequence[int]) -> Team | None:
    team = team and write.current(team)
    if team and not (
        open_places(write.season).get(team) or team.roster.filter(player__in=returning).exists()
    ):
        raise Refused(Code.STALE, f"{team} has no room now. Choose again.")
    return team


def _register(
    write: Write, team: Team | None, bowlers: Mapping[Player, Applicant], carried: Mapping[int, Registration]
) -> None:
    """The league's own average comes before one that was typed."""
    known = {}
    for entry, (player, applicant) in enumerate(bowlers.items(), 1):
        had = carried.get(player.pk, Registration())
        average = applicant.average if had.entering_average is None else had.entering_average
        known[SheetBowler(entry, player.name, average, had.division)] = player
        if had.team and had.team != team:
            write.ask(f"{player} will leave {had.team}, and join {team or 'the substitutes'}.")
    enter_rosters(write, [SheetTeam(team.name if team else SUBSTITUTES, list(known))], known, ())
    for player_id, had in carried.items():
        write.season.registrations.filter(player=player_id).update(association_number=had.association_number)


def _arrange(write: Write, team: Team, players: Mapping[int, Player], *, keeps_others: bool) -> None:
    """Give a team the sign-up's order and captain."""
    roster = {row.player: row for row in team.roster.select_related("player")}
    signed = [roster.pop(player) for player in players.values()]
    others = list(roster.values())
    for position, row in enumerate([*signed, *others], 1):
        row.position = position
    if others and not keeps_others:
        write.ask(
            f"Not on the sign-up, so leaving {team} for the substitutes: {listed(list(map(str, others)))}."
        )
        for row in others:
            write.note(*describe_changes(row, {"team": None}))
            row.team, row.position = None, 0
    Registration.objects.bulk_update([*signed, *others], ["team", "position"])
    if captain := players.get(0):
        write.note(*describe_changes(team, {"captain": captain}))
        Team.objects.filter(pk=team.pk).update(captain=captain)


def _take_details(
    write: Write, sign_up: SignUp, applicant: Applicant, player: Player, who: Who
) -> dict[str, Any] | None:
    """Returns what a revert needs to take it back, which holds no address."""
    theirs = {"league": write.season.league, "player": player}
    contact = Contact.objects.filter(**theirs).first() or Contact(**theirs)
    had = _details(contact)
    if who.replaces and who.replaces != mark_of(had):
        raise Refused(Code.STALE, f"The details of {player} have just been changed. Choose again.")
    values = contact_values(applicant, had, may_replace=bool(who.replaces))
    if sign_up.kind == SignUp.Kind.SUBSTITUTE:
        values["will_substitute"] = True
    values = {field: value for field, value in values.items() if getattr(contact, field) != value}
    if not values:
        return None
    # It was the old address that stopped the mail.
    store_contact(contact, {**values, "unsubscribed_at": None} if "email" in values else values)
    if who.replaces:
        write.note(Note(f"Changed the contact details of {player}", outlasts_revert=True))
    fields = [field for field, value in values.items() if value]
    return {"contact": contact.pk, "fields": fields, "mark": mark_of(_details(contact))}


def _tell(write: Write, sign_up: SignUp, team: Team | None, players: Sequence[Player]) -> int:
    place = f"You bowl for {team}." if team else "You are among the substitutes."
    told = write_to(
        write.season,
        [player.pk for player in players],
        topic=subject_of(sign_up),
        subject=f"You are signed up for {write.season.name}",
        text=lambda contact: (
            f"{contact.player}, you are signed up for {write.season}. {place}\n\n"
            "If you did not ask for this, tell the league’s secretary.\n"
        ),
    )
    return len(told)


def take_back_contacts(write: Write, changes: Sequence[RowChange]) -> None:
    """Contacts are in no scope. Left alone, a bowler who was wrongly matched would keep another's address."""
    if write.action != REVERT or not write.scope.season:
        return
    lines = Change.objects.filter(competition=write.scope.season, action=ACTION, reverted_at__isnull=False)
    reverted = set(lines.values_list("scope__subject", flat=True))
    for sign_up in write.season.sign_ups.filter(status=SignUp.Status.APPROVED) if reverted else ():
        if subject_of(sign_up) not in reverted:
            continue
        drop_letters(Letter.objects.filter(season=write.season, topic=subject_of(sign_up)))
        if sign_up.contacts_set:
            for each in sign_up.contacts_set:
                _take_back(Contact.objects.filter(pk=each["contact"]).first(), each["fields"], each["mark"])
            SignUp.objects.filter(pk=sign_up.pk).update(contacts_set=[])
            follow_contacts(write.season.league_id)
            write.note(Note("Deleted the contact details that the sign-up gave", outlasts_revert=True))


def _take_back(contact: Contact | None, fields: Sequence[str], mark: str) -> None:
    """Details that have been edited since are no longer the sign-up's."""
    if contact and mark_of(_details(contact)) == mark:
        clear_contact(contact, fields)


def _details(contact: Contact) -> Details:
    return Details(contact.email, contact.phone)
