"""What the benchmarks share. Call `scratch_site()` before importing any model."""

import os
import statistics
import sys
import time

import django


def scratch_site(database_url=""):
    """Start Django in this process on an empty, migrated data folder, with the production settings."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.benchmarks.settings"
    os.environ["DATABASE_URL"] = database_url
    django.setup()
    from django.core.management import call_command

    call_command("migrate", verbosity=0)


def signed_in_client(user=None):
    from django.test import Client

    from tests.factories import UserFactory

    client = Client()
    client.force_login(user or UserFactory())
    return client


def empty_view(client):
    """A request that passes every middleware, loads the session and the user, and does nothing else."""

    def request():
        assert client.get("/empty/").status_code == 200

    return request


def medians(rounds, **jobs):
    """Each job's median seconds. They take turns, so that a busy machine slows them alike."""
    times = {name: [] for name in jobs}
    for _ in range(rounds):
        for name, job in jobs.items():
            start = time.perf_counter()
            job()
            times[name].append(time.perf_counter() - start)
    return {name: statistics.median(each) for name, each in times.items()}


def compare(label, seconds, baseline, *, at_most):
    """Print one ratio, and say whether it meets its target."""
    ratio = seconds / baseline
    verdict = "ok" if ratio <= at_most else "MISSED"
    times = f"{seconds * 1000:.2f} ms / {baseline * 1000:.2f} ms"
    print(f"{label}: {times} = {ratio:.1f}x (at most {at_most}x) {verdict}")
    return ratio <= at_most


def finish(*verdicts):
    sys.exit(0 if all(verdicts) else 1)
