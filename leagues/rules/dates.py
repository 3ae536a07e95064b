import datetime


def format_date(date: datetime.date) -> str:
    """8 Sep 2026, as the templates' "j M Y" writes it."""
    return f"{date.day} {date:%b %Y}"
