from typing import Any

from django.contrib import messages
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from leagues.accounts.duties import DUTY_RELATIONS, duties_of
from leagues.accounts.queries import role_of
from leagues.accounts.services import delete_account
from leagues.admin.base import HistoryAdmin
from leagues.admin.links import links_to
from leagues.web.guards import actor_of
from leagues.web.submissions import refusal_as_message


class AccountAdmin(HistoryAdmin):
    """The list of accounts, for administrators. Deleting one leaves its games and log lines."""

    heading = "Accounts"
    purpose = "Who can sign in. Delete an account."
    search_hint = "Username"
    search_fields = ("username",)
    list_display = ("username", "role", "state")
    ordering = ("username",)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_superuser

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_superuser and obj != request.user

    def within(self, rows: Any, seasons: Any) -> Any:
        return rows.none()

    def with_details(self, rows: Any) -> Any:
        return rows.prefetch_related("tournaments", *DUTY_RELATIONS)

    def role(self, account: User) -> str:
        return role_of(account)

    def state(self, account: User) -> str:
        return "On" if account.is_active else "Switched off"

    def describe(self, request: HttpRequest, row: User) -> dict[str, Any]:
        links = {"View on site": reverse("people")}
        if self.has_delete_permission(request, row):
            links["Delete…"] = reverse("admin:auth_user_delete", args=[row.pk])
        return {
            "facts": {
                "Role": self.role(row),
                "State": self.state(row),
                "Secretary of": links_to(row.leagues.all()),
                **{f"{duty.does} of": links_to(leagues) for duty, leagues in duties_of(row).items()},
                "Bowls as": links_to(row.players.all()),
            },
            "links": links,
        }

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        account = self.get_object(request, object_id)
        if not self.has_delete_permission(request, account):
            raise PermissionDenied
        if request.method == "POST":
            with refusal_as_message(request):
                delete_account(account=account, actor=actor_of(request))
                messages.success(request, f"The account {account} is deleted.")
                return redirect("admin:auth_user_changelist")
        context = self.admin_site.each_context(request) | {"title": "Delete an account", "object": account}
        return render(request, "admin/delete_account.html", context)
