"""What the pages that send mail say about it."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest

from leagues.core.queries.mail_server import mail_state
from leagues.people.rules.reach import Reach


def mail_context() -> dict[str, Any]:
    server, fault = mail_state()
    return {"can_mail": bool(server), "mail_fault": fault, "mail_is_held": bool(server and server.hold)}


def tell_reach(request: HttpRequest, reach: Reach) -> None:
    if reach.reached_text:
        messages.success(request, reach.reached_text)
    if reach.missed or not reach.reached_text:
        nothing = "" if reach.reached_text else "Nothing was mailed. "
        messages.warning(request, f"{nothing}{reach.missed_text}".strip())
