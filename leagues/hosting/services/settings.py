"""Change the site's settings. What the environment fixes is left alone."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.db import transaction

from leagues.core.queries.site_settings import fixed_settings, forget_chosen_settings
from leagues.core.services.describing import describe_changes
from leagues.core.services.writing import Actor, Scope, Write, changing
from leagues.models import SiteSettings


@contextmanager
def changing_settings(subject: str, actor: Actor) -> Iterator[tuple[Write, SiteSettings]]:
    """A write, and the settings' row under its lock."""
    try:
        with changing(Scope(subject=subject), actor=actor, action="site settings") as write:
            transaction.on_commit(forget_chosen_settings)  # A caller's own transaction may end later.
            yield write, SiteSettings.objects.select_for_update().get_or_create(pk=1)[0]
    finally:
        forget_chosen_settings()


def save_settings(values: Mapping[str, Any], *, saved_from: str = "", actor: Actor) -> None:
    """The site goes on answering at `saved_from`, so a slip in the public address locks nobody out."""
    values = {name: value for name, value in values.items() if name not in fixed_settings()}
    with changing_settings("site settings", actor) as (write, chosen):
        write.note(*describe_changes(chosen, values))
        if values.get("public_address", chosen.public_address) != chosen.public_address:
            values["saved_from"] = saved_from
        SiteSettings.objects.update(**values)


def set_time_zone(*, time_zone: str, actor: Actor) -> None:
    save_settings({"time_zone": time_zone}, actor=actor)
