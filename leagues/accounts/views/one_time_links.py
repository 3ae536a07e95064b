"""Using an invitation or a reset link.

Opening one only notes it in the session and moves on to an address with no secret. So the secret is in
no referrer, a chat program's preview does not spend it, and the visitor can sign in before accepting.
"""

from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from bowlingsite.front.declaring import served
from leagues.accounts import services
from leagues.accounts.forms import NewAccountForm, NewPasswordForm
from leagues.accounts.queries import usable_invitation, usable_reset_link
from leagues.accounts.views.signing_in import sign_in, sign_in_again
from leagues.web.guards import actor_of
from leagues.web.middleware import on_repeat
from leagues.web.submissions import posted, refusal_as_message, refusal_on


@served(get_writes=True)
def open_link(request: HttpRequest, secret: str, page: str) -> HttpResponse:
    request.session[page] = services.hash_secret(secret)
    return redirect(page)


@on_repeat(sign_in_again("password1"))
@sensitive_post_parameters()
@never_cache
def invitation(request: HttpRequest) -> HttpResponse:
    secret_hash = request.session.get("invitation", "")
    offer = usable_invitation(secret_hash)
    if not offer:
        return _spent(request)
    form = None
    if not isinstance(request.user, User):
        form = NewAccountForm(posted(request))
        if form.is_valid():
            with refusal_on(request, form):
                account = form.save(commit=False)
                services.accept_invitation(secret_hash=secret_hash, account=account, actor=actor_of(request))
                page = "account" if offer.created_by else "first_time_zone"
                return _welcome(request, account, "Welcome. Your account is ready.", page)
    elif request.method == "POST":
        with refusal_as_message(request):
            services.accept_invitation(secret_hash=secret_hash, account=request.user, actor=actor_of(request))
            messages.success(request, "You have accepted the invitation.")
        return redirect("account")
    return render(request, "accounts/invitation.html", {"invitation": offer, "form": form})


@on_repeat(sign_in_again("new_password1"))
@sensitive_post_parameters()
@never_cache
def reset_password(request: HttpRequest) -> HttpResponse:
    secret_hash = request.session.get("reset_password", "")
    link = usable_reset_link(secret_hash)
    if not link:
        return _spent(request)
    form = NewPasswordForm(link.account, posted(request))
    if form.is_valid():
        with refusal_on(request, form):
            password = form.cleaned_data["new_password1"]
            account = services.reset_password(
                secret_hash=secret_hash, password=password, actor=actor_of(request)
            )
            return _welcome(request, account, "Your new password is set.")
    return render(request, "accounts/password.html", {"form": form, "account": link.account})


def _welcome(request: HttpRequest, account: User, message: str, page: str = "account") -> HttpResponse:
    sign_in(request, account)
    messages.success(request, message)
    return redirect(page)


def _spent(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/spent_link.html", status=404)
