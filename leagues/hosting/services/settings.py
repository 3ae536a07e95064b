from leagues.core.services.writing import Actor, Scope, changing
from leagues.models import SiteSettings


def set_time_zone(*, time_zone: str, actor: Actor) -> None:
    with changing(Scope(), actor=actor, action="account") as write:
        SiteSettings.objects.update_or_create(pk=1, defaults={"time_zone": time_zone})
        write.note(f"Set the site’s time zone to {time_zone}")
