"""A ball's POST, in a casual game and in a full season, against an empty signed-in view."""

import random
import re
import secrets

from tests.benchmarks.harness import compare, empty_view, finish, medians, scratch_site, signed_in_client


def bowling(sheet):
    """A job that enters the sheet's next ball, as its script would."""
    url, pick = sheet.url("sheet_enter", 1), random.Random(1).choice
    page = sheet.client.get(sheet.url()).text

    def job():
        nonlocal page
        head, keys = re.search(r'data-head="([^"]+)"\s+data-keys="([^"]+)"', page).groups()
        key = pick([key for key in keys.split() if key not in ("undo", "deck", "f")])
        body = f"id={secrets.token_hex(12)}&follows={head}&key={key}"
        response = sheet.client.post(url, body, "application/x-www-form-urlencoded", HTTP_HX_REQUEST="true")
        assert response.status_code == 200
        page = response.text

    return job


def main():
    scratch_site()
    from leagues.models import Match
    from tests.seasons import generated_season
    from tests.sheets import SheetClient

    season = generated_season(teams=48, size=5, weeks=36, bowled=35)
    match = Match.objects.filter(week__season=season, week__number=36).first()
    times = medians(
        240,
        empty=empty_view(signed_in_client()),
        casual=bowling(SheetClient.start("Ann", "Ben", "Cat", "Dev", "Eve")),
        league=bowling(SheetClient.captain(match)),
    )
    finish(
        compare("A casual ball, five bowlers", times["casual"], times["empty"], at_most=6),
        compare("A league ball, week 36 of 48 teams", times["league"], times["empty"], at_most=5),
    )


if __name__ == "__main__":
    main()
