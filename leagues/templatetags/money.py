from django import template

from leagues.rules.money.books import Books

register = template.Library()


@register.filter
def amount(cents: int, books: Books) -> str:
    return books.currency.show(cents)


@register.filter
def size(cents: int, books: Books) -> str:
    """An amount without its sign, where words say which way it is owed."""
    return books.currency.show(abs(cents))
