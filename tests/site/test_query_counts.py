import pytest
from django.db import transaction

from tests.caches import query_counts
from tests.factories import SeasonFactory
from tests.site.league import SampleLeague
from tests.site.permissions import PERMISSIONS

QUERIES_FOR_A_REPLAY = 12


def counts_by_page(*, other_seasons, **plan):
    with transaction.atomic():
        league = SampleLeague(**plan)
        SeasonFactory.create_batch(other_seasons, league=league.league, is_archived=True)
        client = league.client("secretary")
        counts = {
            name: query_counts(lambda address=address: client.get(address).getvalue())
            for name, address in league.addresses.items()
            # A PDF that has a page is made from the same values.
            if PERMISSIONS[name]["GET"] and not ("_pdf" in name and name.replace("_pdf", "") in PERMISSIONS)
        }
        transaction.set_rollback(True)
    return counts


@pytest.mark.slow
@pytest.mark.django_db
def test_no_page_asks_more_of_the_database_as_a_league_grows():
    small = counts_by_page(other_seasons=1, teams=6)
    large = counts_by_page(other_seasons=10, teams=12, weeks=8, bowled=5)
    assert small["standings"].cold > small["standings"].warm
    # A league's records replay each of its seasons once, whatever their size.
    history = large["league_history"]
    large["league_history"] = history._replace(cold=history.cold - 9 * QUERIES_FOR_A_REPLAY)
    grown = {
        name: (small[name], counts)
        for name, counts in large.items()
        if counts.cold > small[name].cold or counts.warm > small[name].warm
    }
    assert grown == {}
