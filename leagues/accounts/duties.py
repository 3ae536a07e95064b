"""The roles that let an account read one league and do one job in it, with no say over its scores."""

from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db.models import QuerySet

from leagues.models import Invitation, League, Season


@dataclass(frozen=True, kw_only=True)
class Duty:
    role: Invitation.Role
    holders_field: str
    """Of `League`."""
    leagues_field: str
    """The same relation, from an account."""
    season_field: str
    """Empty in a season that has no such job."""
    page: str
    """The route at which the job starts, for a season."""
    heading: str
    own_heading: str
    invite: str
    does: str
    rights: str

    def holders(self, league: League) -> QuerySet[User]:
        return User.objects.filter(**{self.leagues_field: league}).order_by("username")

    def give(self, league: League, account: User) -> None:
        getattr(league, self.holders_field).add(account)

    def take(self, league: League, account: User) -> None:
        getattr(league, self.holders_field).remove(account)

    def is_needed_in(self, league: League) -> bool:
        return league.seasons.exclude(**{self.season_field: ""}).exists()

    def seasons(self, account: User) -> QuerySet[Season]:
        """Those in which the account has this job, or may yet have."""
        theirs = Season.objects.filter(**{f"league__{self.holders_field}": account})
        return theirs.exclude(is_archived=True, **{self.season_field: ""}).order_by("-pk")


# The widest first.
DUTIES: dict[str, Duty] = {
    duty.role: duty
    for duty in (
        Duty(
            role=Invitation.Role.TREASURER,
            holders_field="treasurers",
            leagues_field="treasuries",
            season_field="currency",
            page="books",
            heading="Treasurers",
            own_heading="Books you keep",
            invite="Invite a treasurer",
            does="Keeps the books",
            rights="A treasurer can keep the books, but cannot change a score.",
        ),
        Duty(
            role=Invitation.Role.SELLER,
            holders_field="sellers",
            leagues_field="sells_for",
            season_field="pot_currency",
            page="side_action",
            heading="Side action",
            own_heading="Side action you run",
            invite="Invite someone to run it",
            does="Runs the side action",
            rights=(
                "Whoever runs the side action can sell and pay, but cannot change a score or see dues. "
                "Secretaries and treasurers can run it already."
            ),
        ),
    )
}
DUTY_RELATIONS = [duty.leagues_field for duty in DUTIES.values()]


def duties_of(account: User) -> dict[Duty, list[League]]:
    """Those that it has, and where. For a list of accounts, prefetch `DUTY_RELATIONS`."""
    held = {duty: list(getattr(account, duty.leagues_field).all()) for duty in DUTIES.values()}
    return {duty: leagues for duty, leagues in held.items() if leagues}


def with_no_duty(accounts: QuerySet[User], leagues: QuerySet[League]) -> QuerySet[User]:
    for relation in DUTY_RELATIONS:
        accounts = accounts.exclude(**{f"{relation}__in": leagues})
    return accounts
