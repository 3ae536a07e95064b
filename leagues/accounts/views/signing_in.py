from collections.abc import Callable

from django.contrib.auth import login
from django.contrib.auth.models import User
from django.contrib.auth.views import LogoutView
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from leagues.models import Receipt

_BACKEND = "django.contrib.auth.backends.ModelBackend"


def sign_in(request: HttpRequest, account: User) -> None:
    login(request, account, _BACKEND)


def sign_out(request: HttpRequest) -> HttpResponseBase:
    response = LogoutView.as_view()(request)
    # Not "storage" too, which would take waiting balls with it. page.js removes the sheets kept there.
    response["Clear-Site-Data"] = '"cache"'
    return response


def sign_in_again(password_field: str) -> Callable[[HttpRequest, HttpResponse, Receipt], None]:
    """For `on_repeat`. The password that the form set must still be the account's."""

    def again(request: HttpRequest, response: HttpResponse, receipt: Receipt) -> None:
        account = receipt.user
        if account and account.is_active and account.check_password(request.POST.get(password_field, "")):
            sign_in(request, account)

    return again
