"""With ten times the usual history, no page takes more than twice as long.

Every address that answers a GET is timed for a visitor, a secretary and an administrator, on the two sites in
turn, after one request to each. Words on the command line choose the pages whose address holds one.
"""

import logging
import sys
import time

from django.db import connections
from django.test import Client

from tests.benchmarks.harness import compare, finish, medians, scratch_site, signed_in_client

ROUNDS = 5
# A page that looks slow is timed again for longer, as one busy moment can spoil a few rounds.
CLOSER_LOOK = 25
AT_MOST = 2


def request(site, client, address, method):
    def send():
        connections["default"] = site
        response = client.generic(method, address)
        response.getvalue()
        return response.status_code

    return send


def main(words):
    scratch_site()
    from leagues.models import Game, Season
    from leagues.standings.queries.honours import prepare_honours
    from tests.addresses import Samples
    from tests.benchmarks.history_sites import build_usual_history, longer_history
    from tests.factories import UserFactory

    logging.disable(logging.WARNING)  # Each refused page would log one.
    build_usual_history()
    season = Season.objects.filter(is_archived=False).order_by("pk").first()
    # An odd id is one of those who have bowled in every season.
    player = next(each.player for each in season.registrations.exclude(team=None) if each.player_id % 2)
    secretary = UserFactory(secretary=True)
    season.league.secretaries.add(secretary)
    clients = {
        "visitor": Client(),
        "secretary": signed_in_client(secretary),
        "administrator": signed_in_client(UserFactory(administrator=True)),
    }
    samples = Samples(season, secretary, player)
    addresses = dict.fromkeys([*samples.addresses.values(), *samples.admin_searches()], "GET")
    addresses[samples.addresses["revert_change"]] = "POST"  # This shows a preview, and changes nothing.
    del addresses[samples.addresses["download_backup"]]  # It holds the whole history.
    sites = {"usual": connections["default"], "longer": longer_history()}
    for name, site in sites.items():
        connections["default"] = site
        print(f"{name}: {Season.objects.count()} seasons, {Game.objects.count():,} games")
        start = time.perf_counter()
        prepare_honours()  # As `serve` does by itself.
        print(f"Preparing past seasons' records, once: {time.perf_counter() - start:.1f} s")

    verdicts, untimed, first_visits = [], [], {}
    for address in (each for each in addresses if not words or any(word in each for word in words)):
        timed = len(verdicts)
        for role, client in clients.items():
            jobs = {name: request(site, client, address, addresses[address]) for name, site in sites.items()}
            status = jobs["usual"]()
            start = time.perf_counter()
            assert jobs["longer"]() == status, address
            first_visits[address] = max(first_visits.get(address, 0), time.perf_counter() - start)
            if status == 200:
                times = medians(ROUNDS, **jobs)
                if times["longer"] > 0.8 * AT_MOST * times["usual"]:
                    times = medians(CLOSER_LOOK, **jobs)
                verdicts.append(
                    compare(f"{address} ({role})", times["longer"], times["usual"], at_most=AT_MOST)
                )
        untimed += [address] * (timed == len(verdicts))

    print(f"\nNot timed, as they gave nobody a page: {' '.join(untimed)}")
    print("\nSlowest first visits with the longer history, which fill caches:")
    for address in sorted(first_visits, key=first_visits.get, reverse=True)[:3]:
        print(f"  {address}: {first_visits[address] * 1000:.0f} ms")
    print(f"\n{sum(verdicts)} of {len(verdicts)} pages took at most {AT_MOST} times as long.")
    finish(bool(verdicts), *verdicts)


if __name__ == "__main__":
    main(sys.argv[1:])
