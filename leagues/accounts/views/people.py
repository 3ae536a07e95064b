"""The account page, and the people and links that an administrator or secretary looks after."""

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db.models.functions import Lower
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.cache import add_never_cache_headers
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe

from leagues.accounts import services
from leagues.accounts.duties import DUTIES, DUTY_RELATIONS, duties_of
from leagues.accounts.forms import ChangePasswordForm
from leagues.accounts.queries import open_invitations, resettable_accounts
from leagues.accounts.views.signing_in import sign_in_again
from leagues.core.queries.access import (
    directed_tournaments,
    managed_leagues,
    managed_players,
    readable_leagues,
)
from leagues.models import Invitation, League, Player, Registration, Tournament
from leagues.web.addresses import absolute_url
from leagues.web.authorising import get_league, signed_in
from leagues.web.guards import actor_of, note_the_log
from leagues.web.middleware import on_repeat
from leagues.web.submissions import posted, refusal_as_message, refusal_on

_TOURNAMENTS_LISTED = 5


@login_required
@require_safe
def account(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    players = user.players.filter(merged_into=None).order_by("name")
    context = {
        "managed": managed_leagues(user),
        "directed": directed_tournaments(user).filter(is_archived=False)[:_TOURNAMENTS_LISTED],
        "players": players,
        "bowled_in": readable_leagues(user, "").filter(seasons__registrations__player__in=players).distinct(),
        "duties": {duty: duty.seasons(user).select_related("league") for duty in duties_of(user)},
        "statements": Registration.objects.filter(
            player__in=players, season__league__in=readable_leagues(user, "")
        )
        .exclude(season__currency="")
        .select_related("season__league")
        .order_by("-season"),
        "pot_statements": Registration.objects.filter(
            player__in=players, season__league__in=readable_leagues(user, "")
        )
        .exclude(season__pot_currency="")
        .select_related("season__league")
        .order_by("-season"),
    }
    return render(request, "accounts/account.html", context)


@on_repeat(sign_in_again("new_password1"))
@sensitive_post_parameters()
@login_required
def change_password(request: HttpRequest) -> HttpResponse:
    form = ChangePasswordForm(signed_in(request), posted(request))
    if form.is_valid():
        with refusal_on(request, form):
            password = form.cleaned_data["new_password1"]
            services.change_password(account=signed_in(request), password=password, actor=actor_of(request))
            update_session_auth_hash(request, signed_in(request))
            messages.success(request, "Your password is changed, and your other devices are signed out.")
            return redirect("account")
    return render(request, "accounts/password.html", {"form": form, "account": request.user})


@login_required
@require_safe
def people(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    if not (user.is_staff or user.is_superuser):
        raise PermissionDenied("Only secretaries and administrators can see this.")
    note_the_log(request)
    listed = (
        resettable_accounts(user)
        .prefetch_related("leagues", "players", "tournaments", *DUTY_RELATIONS)
        .order_by(Lower("username"))
    )
    context = {"accounts": listed, "invitations": open_invitations(user)}
    return render(request, "accounts/people.html", context)


@login_required
@require_POST
def invite_staff(request: HttpRequest) -> HttpResponse:
    _require_administrator(request)
    as_administrator = request.POST.get("role") == Invitation.Role.ADMINISTRATOR
    return invitation_page(
        request, Invitation.Role.ADMINISTRATOR if as_administrator else Invitation.Role.SECRETARY
    )


@login_required
@require_POST
def invite_secretary(request: HttpRequest, slug: str) -> HttpResponse:
    return invitation_page(request, Invitation.Role.SECRETARY, league=get_league(request, slug, manage=True))


@login_required
@require_POST
def invite_to_duty(request: HttpRequest, slug: str, role: str) -> HttpResponse:
    if role not in DUTIES:
        raise Http404
    return invitation_page(request, role, league=get_league(request, slug, manage=True))


@login_required
@require_POST
def invite_bowler(request: HttpRequest, pk: int) -> HttpResponse:
    player = get_object_or_404(managed_players(request.user), pk=pk)
    return invitation_page(request, Invitation.Role.BOWLER, player=player)


@login_required
@require_POST
def revoke_invitation(request: HttpRequest, pk: int) -> HttpResponse:
    invitation = get_object_or_404(open_invitations(signed_in(request)), pk=pk)
    with refusal_as_message(request):
        services.revoke_invitation(invitation=invitation, actor=actor_of(request))
        messages.success(request, "The invitation is revoked.")
    return _back_to_invitations(invitation.tournament)


@login_required
@require_POST
def make_reset_link(request: HttpRequest, pk: int) -> HttpResponse:
    user = signed_in(request)
    target = get_object_or_404(resettable_accounts(user), pk=pk)
    with refusal_as_message(request):
        path = services.make_reset_link(account=target, actor=actor_of(request))
        return _hand_over(request, path, f"Reset link for {target}", f"{services.RESET_HOURS} hours")
    return redirect("people")


@login_required
@require_POST
def switch_account(request: HttpRequest, pk: int) -> HttpResponse:
    _require_administrator(request)
    target, active = get_object_or_404(User, pk=pk), request.POST.get("to") == "on"
    with refusal_as_message(request):
        services.set_active(account=target, active=active, actor=actor_of(request))
        messages.success(request, f"{target} can {'sign in again' if active else 'no longer sign in'}.")
    return redirect("people")


def _require_administrator(request: HttpRequest) -> None:
    if not request.user.is_superuser:
        raise PermissionDenied("Only an administrator can do that.")


def invitation_page(
    request: HttpRequest,
    role: str,
    *,
    league: League | None = None,
    player: Player | None = None,
    tournament: Tournament | None = None,
) -> HttpResponse:
    """Make an invitation, and show its link."""
    with refusal_as_message(request):
        path = services.invite(
            role=role, league=league, player=player, tournament=tournament, actor=actor_of(request)
        )
        title = f"Invitation: {Invitation(role=role, league=league, player=player, tournament=tournament)}"
        return _hand_over(request, path, title, f"{services.INVITATION_DAYS} days")
    return _back_to_invitations(tournament)


def _back_to_invitations(tournament: Tournament | None) -> HttpResponse:
    """A director need not be staff, who alone have the page of people."""
    return redirect("tournament_settings", tournament.slug) if tournament else redirect("people")


def _hand_over(request: HttpRequest, path: str, title: str, lasts: str) -> HttpResponse:
    context = {"url": absolute_url(request, path), "title": title, "lasts": lasts}
    response = render(request, "accounts/new_link.html", context)
    add_never_cache_headers(response)
    return response
