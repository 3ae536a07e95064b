"""The centre, certification number and officers, as they head a season's sheets."""

from leagues.models import Season
from leagues.models.seasons import PARTICULARS


def particulars_of(season: Season) -> dict[str, str]:
    """Those that are filled in, by their labels."""
    return {label: getattr(season, name) for name, label in PARTICULARS.items() if getattr(season, name)}


def particulars_line(season: Season) -> str:
    return " · ".join(f"{label}: {value}" for label, value in particulars_of(season).items())
