"""What every form carries, so that it is safe to send twice or late. `{% form_guard %}` puts it in a page."""

import hashlib
import re
from dataclasses import dataclass
from functools import cached_property

from django.contrib.auth.models import User
from django.http import HttpRequest
from django.utils.crypto import salted_hmac
from django.utils.http import url_has_allowed_host_and_scheme

from bowlingsite.backups import swaps
from leagues.core.queries.log import last_line
from leagues.core.services.actors import Actor
from leagues.core.services.receipts import Submission
from leagues.errors import Code
from leagues.models.tokens import new_revision, new_secret
from leagues.rules.names import one_line
from leagues.web.addresses import site_url
from leagues.web.devices import device_of, network_of

FIELD = "guard"
PREVIEW_FIELDS = ("csrfmiddlewaretoken", "reason", "previewed", "step", "carry_forward")
"""A preview sends its form on with these added. It is still the same form."""
_VALUE = re.compile(r"([\w-]{22}) (\d{1,18}) (/[!-~]*)", re.ASCII)


@dataclass
class Guard:
    """One request's guard. The field holds a random id, where the log stood, and the page's address."""

    request: HttpRequest
    refusal: Code | None = None

    @cached_property
    def log_now(self) -> int:
        return last_line()

    @cached_property
    def last_swap(self) -> str:
        return swaps.last_swap()

    @cached_property
    def _sent(self) -> re.Match[str] | None:
        return _VALUE.fullmatch(self.request.POST.get(FIELD, "")) if self.request.method == "POST" else None

    @property
    def seen(self) -> int | None:
        return int(self._sent[2]) if self._sent else None

    @property
    def page(self) -> str:
        """The page that the form was on."""
        is_safe = self._sent and url_has_allowed_host_and_scheme(self._sent[3], allowed_hosts=None)
        return self._sent[3] if self._sent and is_safe else self.request.get_full_path()

    def new_value(self) -> str:
        """A form that comes back with an error stays as old as it was, until it is told that it is stale."""
        seen = self.log_now if self.seen is None or self.refusal == Code.STALE else self.seen
        return f"{new_secret()} {seen} {self.page}"

    @cached_property
    def submission(self) -> Submission | None:
        if not self._sent:
            return None
        request = self.request
        fields = sorted((name, values) for name, values in request.POST.lists() if name not in PREVIEW_FIELDS)
        digest = hashlib.sha256(repr((request.get_full_path(), fields)).encode(errors="replace"))
        for file in (file for _, files in request.FILES.lists() for file in files):
            for chunk in file.chunks():
                digest.update(chunk)
            file.seek(0)
        key, secret = (salted_hmac(use, digest.digest(), algorithm="sha256") for use in ("receipt", "link"))
        return Submission(key.hexdigest(), secret.hexdigest()[:32], new_revision())


def guard_of(request: HttpRequest) -> Guard:
    guard: Guard = request.META.setdefault("leagues.guard", Guard(request))
    return guard


def note_the_log(request: HttpRequest) -> None:
    """Call this before reading what a form shows, lest a change made in between pass as seen."""
    _ = guard_of(request).log_now


def actor_of(request: HttpRequest) -> Actor:
    guard = guard_of(request)
    account = request.user if isinstance(request.user, User) else None
    return Actor(
        name=account.get_username() if account else f"Device {device_of(request)[:4]}",
        account=account,
        network=network_of(request),
        site_url=site_url(request),
        reason=one_line(request.POST.get("reason", "")),
        submission=guard.submission,
        seen=guard.seen,
        last_swap=guard.last_swap,
        agreed=request.POST.getlist("previewed"),
        carries_forward="carry_forward" in request.POST,
        is_trial=request.POST.get("step") == "edit",
    )
