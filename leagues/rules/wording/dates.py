import datetime

PLAUSIBLE_YEARS = range(1900, 3000)


def format_date(date: datetime.date) -> str:
    """8 Sep 2026, as the templates' "j M Y" writes it."""
    return f"{date.day} {date:%b %Y}"
