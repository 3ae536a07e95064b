from typing import Any

from django.contrib.auth.models import User
from django.http import HttpRequest
from django.urls import reverse

from leagues.admin.base import HistoryAdmin
from leagues.admin.links import links_to
from leagues.core.services.audit import log_change
from leagues.web.devices import actor_of


class AccountAdmin(HistoryAdmin):
    """The list of accounts, for administrators. Deleting one leaves its games and log lines."""

    heading = "Accounts"
    purpose = "Who can sign in. Delete an account."
    search_hint = "Username"
    search_fields = ("username",)
    columns = ("username", "role", "state")
    ordering = ("username",)
    delete_confirmation_template = "admin/delete_account.html"

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_superuser

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_superuser and obj != request.user

    def within(self, rows: Any, seasons: Any) -> Any:
        return rows.none()

    def role(self, account: User) -> str:
        return "Administrator" if account.is_superuser else "Secretary" if account.is_staff else "Bowler"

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
                "Bowls as": links_to(row.players.all()),
            },
            "links": links,
        }

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        log_change(actor=actor_of(request), action="account", summary=f"Deleted the account {obj}")
        obj.delete()
