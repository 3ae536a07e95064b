import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from tests.factories import SeasonFactory
from tests.site.league import SampleLeague


def query_counts(*, other_seasons, **plan):
    counts = {}
    with transaction.atomic():
        league = SampleLeague(**plan)
        SeasonFactory.create_batch(other_seasons, league=league.league, is_archived=True)
        client = league.client("secretary")
        for name, address in league.addresses.items():
            if name.startswith("sheet_live"):
                continue  # Polls share a query for a moment, so their count depends on the clock.
            client.get(address).getvalue()
            with CaptureQueriesContext(connection) as queries:
                client.get(address).getvalue()
            counts[name] = len(queries)
        transaction.set_rollback(True)
    return counts


@pytest.mark.django_db
def test_no_page_asks_more_of_the_database_as_a_league_grows():
    small, large = query_counts(other_seasons=1), query_counts(other_seasons=10, teams=10, weeks=8, bowled=5)
    assert {name: (small[name], count) for name, count in large.items() if count > small[name]} == {}
