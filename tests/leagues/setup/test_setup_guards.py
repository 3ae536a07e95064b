import pytest
from django.urls import reverse

from tests.seasons import generated_season

pytestmark = pytest.mark.django_db


def test_rows_of_another_season_are_not_found(client, secretary):
    own, other = generated_season(bowled=1), generated_season()
    own.league.secretaries.add(secretary)
    client.force_login(secretary)
    for name, pk in {
        "edit_team": other.teams.first().pk,
        "remove_bowler": other.registrations.first().pk,
    }.items():
        assert client.post(reverse(name, args=[own.slug, pk])).status_code == 404
