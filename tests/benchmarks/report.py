"""A 48-team report, from a cold cache to every format, against that season's uncached standings."""

from tests.benchmarks.harness import compare, finish, medians, scratch_site


def main():
    scratch_site()
    finish(measure(bowled=36), measure(bowled=12))


def measure(bowled):
    from email.headerregistry import Address

    from leagues.core.queries import replays
    from leagues.models import Recipient
    from leagues.reports.formats.files import render_file
    from leagues.reports.formats.mail import ReportMail
    from leagues.reports.services.publishing import publish_report
    from tests.seasons import generated_season

    season = generated_season(teams=48, size=5, weeks=36, bowled=bowled)
    publish_report(season, week=bowled - 1)
    recipient = Recipient(league=season.league, email="reader@example.org")

    def empty_the_caches():
        replays._replays.cache_clear()

    def standings():
        empty_the_caches()
        replays.season_result(season).standings()

    def report():
        season.reports.filter(week=bowled).delete()
        empty_the_caches()
        published = publish_report(season, week=bowled)
        render_file(published, "html")
        render_file(published, "csv")
        # The email holds the PDF.
        ReportMail(published).to(recipient, Address(addr_spec="league@example.org")).message().as_bytes()

    times = medians(7, standings=standings, report=report)
    label = f"48 teams, week {bowled}: replay, publish, HTML, CSV, PDF and email / uncached standings"
    return compare(label, times["report"], times["standings"], at_most=10)


if __name__ == "__main__":
    main()
