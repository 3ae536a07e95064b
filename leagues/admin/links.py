from collections.abc import Iterable

from django.db.models import Model
from django.urls import reverse
from django.utils.html import format_html, format_html_join


def address_of(row: Model) -> str:
    return reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_change", args=[row.pk])


def link_to(row: Model | None, text: object = None) -> str:
    return format_html('<a href="{}">{}</a>', address_of(row), text or row) if row else "–"


def links_to(rows: Iterable[Model | None], separator: str = ", ") -> str:
    return format_html_join(separator, "{}", ([link_to(row)] for row in rows)) or "–"


def list_of(model: type[Model], **filters: Model) -> str:
    """The address of a list, such as `list_of(Game, season=season)`."""
    query = {name: row.pk for name, row in filters.items()}
    return reverse(f"admin:leagues_{model._meta.model_name}_changelist", query=query)
