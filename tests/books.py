"""Short ways to keep a season's books."""

import json

from leagues.core.queries.books import books_of
from leagues.core.services.actors import COMMAND_LINE
from leagues.exchange.season_file.reader import read_season_file
from leagues.exchange.season_file.writer import export_season
from leagues.exchange.services.season_files import import_season
from leagues.models import Season
from leagues.money.services import ledger, terms
from leagues.rules.money.amounts import Currency
from leagues.rules.money.facts import Rate
from tests.factories import FIRST_NIGHT

USD = Currency("USD")
RATE = Rate(lineage=1200, prize=750, secretary=50, absent_fee=500)


def start_books(season, rate=RATE, *, prizes=None, currency="USD"):
    terms.set_fees(season=season, currency=currency, rate=rate, actor=COMMAND_LINE)
    season.refresh_from_db()
    if prizes:
        terms.set_prizes(season=season, prizes=prizes, actor=COMMAND_LINE)
        season.refresh_from_db()
    return season


def enter_line(season, kind, amount, player=None, *, note="", date=FIRST_NIGHT, actor=COMMAND_LINE):
    items = [ledger.Item(kind, amount, player, note)]
    ledger.record(season=season, items=items, date=date, known=season.ledger.count(), actor=actor)


def books_now(season, week=None):
    return books_of(Season.objects.get(pk=season.pk), week)


def balances(season):
    return {each.bowler.name: each.balance for each in books_now(season).accounts.values()}


def document_of(season, **options):
    return json.loads(export_season(Season.objects.get(pk=season.pk), **options))


def store(document, actor=COMMAND_LINE):
    return import_season(file=read_season_file(json.dumps(document).encode()), replace=True, actor=actor)
