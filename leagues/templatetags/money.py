from django import template

from leagues.core.queries.access import own_entrant
from leagues.rules.money.amounts import Currency
from leagues.rules.money.books import Books

register = template.Library()
register.filter(own_entrant)


@register.filter
def amount(cents: int, books: Books | Currency) -> str:
    return (books if isinstance(books, Currency) else books.currency).show(cents)


@register.filter
def size(cents: int, books: Books | Currency) -> str:
    """An amount without its sign, where words say which way it is owed."""
    return amount(abs(cents), books)


@register.filter
def plain(cents: int, currency: Currency) -> str:
    """An amount as it is typed in a form."""
    return currency.plain(cents)
