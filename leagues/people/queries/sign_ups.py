"""The sign-ups that wait, and the league's bowlers and teams that they are compared with."""

from collections.abc import Collection

from django.db.models import Count, QuerySet
from django.utils.crypto import salted_hmac

from leagues.core.queries.next_season import earliest_first
from leagues.core.queries.replays import season_result
from leagues.models import Contact, Registration, Season, SignUp, SignUpLink, Team
from leagues.people.rules.sign_ups import Applicant, Details, Known
from leagues.rules.settings import Rules


def link_of(season: Season) -> SignUpLink | None:
    return SignUpLink.objects.filter(season=season).first()


def waiting(season: Season) -> QuerySet[SignUp]:
    return season.sign_ups.filter(status=SignUp.Status.WAITING)


def applicants(sign_up: SignUp) -> list[Applicant]:
    return [Applicant(**bowler) for bowler in sign_up.bowlers]


def team_size(season: Season) -> int:
    return Rules.from_dict(season.rules).team_size


def open_places(season: Season) -> dict[Team, int]:
    """The teams that have not withdrawn, each with how many bowlers its lineup lacks."""
    size, teams = team_size(season), season.teams.filter(withdrawn_week=None).order_by("number")
    return {team: max(size - team.bowlers, 0) for team in teams.annotate(bowlers=Count("roster"))}


def _latest_last(season: Season) -> list[int]:
    """The league's seasons by how much they say of a bowler now: any later, the earlier, then this."""
    ids = list(earliest_first(Season.objects.filter(league=season.league_id)).values_list("pk", flat=True))
    after = ids.index(season.pk) + 1
    return ids[after:] + ids[:after]


def recent_players(season: Season) -> set[int]:
    """The bowlers of this season and the one before."""
    rows = Registration.objects.filter(season__in=_latest_last(season)[-2:], player__is_archived=False)
    return set(rows.values_list("player", flat=True))


def known_bowlers(season: Season) -> list[Known]:
    """Everyone who has been in the league, by name."""
    order = _latest_last(season)
    contacts = Contact.objects.filter(league=season.league_id).values_list("player", "email", "phone")
    details = {player: Details(email, phone) for player, email, phone in contacts}
    rows = Registration.objects.filter(season__in=order).values_list(
        "season", "season__name", "player", "player__name", "team", "team__name"
    )
    latest = {
        player: Known(
            player,
            name,
            team_name or "",
            season_name,
            details.get(player, Details()),
            team_now=team if of == season.pk else None,
            is_recent=of in order[-2:],
        )
        for of, season_name, player, name, team, team_name in sorted(rows, key=lambda it: order.index(it[0]))
    }
    return sorted(latest.values(), key=lambda each: (each.name.casefold(), each.player))


def carried_registrations(season: Season, players: Collection[int]) -> dict[int, Registration]:
    """By player id, each one's registration in this season, or else an unsaved one with what carries."""
    order = _latest_last(season)
    rows = Registration.objects.filter(season__in=order, player__in=players).select_related("season", "team")
    latest = {row.player_id: row for row in sorted(rows, key=lambda row: order.index(row.season_id))}
    finals = {
        each: season_result(each).final_averages()
        for each in {row.season for row in latest.values()} - {season}
    }
    return {
        player: row
        if row.season == season
        else Registration(
            entering_average=finals[row.season][player],
            division=row.division,
            association_number=row.association_number,
        )
        for player, row in latest.items()
    }


def mark_of(details: Details) -> str:
    """Tells whether details have changed, without holding them."""
    return salted_hmac("contact details", repr(details), algorithm="sha256").hexdigest()[:16]
