"""`treasury` against `standings`, both with nothing cached, on 48 teams of five over 36 weeks."""

import gc
import io
from dataclasses import replace

from tests.benchmarks import harness

harness.scratch_site()

from django.core.management import call_command  # noqa: E402
from django.utils import timezone  # noqa: E402

from leagues.core.services.actors import COMMAND_LINE  # noqa: E402
from leagues.demo.generated.books import generate_money  # noqa: E402
from leagues.exchange.services.season_files import import_season  # noqa: E402
from leagues.rules.season.replay import replay  # noqa: E402
from tests.caches import clear_caches  # noqa: E402
from tests.seasons import generated_file  # noqa: E402


def main():
    file = generated_file(teams=48, size=5, weeks=36)
    money = generate_money(replay(file.facts), minimum_games=9)
    entered = [line._replace(by="treasurer", at=timezone.now()) for line in money.ledger]
    money = money._replace(ledger=entered)
    season = import_season(file=replace(file, money=money), actor=COMMAND_LINE)
    print(f"{season.games.count():,} games, {len(money.ledger):,} ledger lines")

    def forget():
        clear_caches()
        gc.collect()

    def command(name):
        return lambda: call_command(name, season.slug, "--format", "json", stdout=io.StringIO())

    times = harness.medians(
        9, forget=forget, treasury=command("treasury"), forget_again=forget, standings=command("standings")
    )
    harness.finish(harness.compare("treasury / standings", times["treasury"], times["standings"], at_most=2))


if __name__ == "__main__":
    main()
