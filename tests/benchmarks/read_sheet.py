"""The PDF of a 28-team report, from its upload to the page that shows how it was read."""

from tests.benchmarks.harness import finish, medians, scratch_site, signed_in_client

MOST_SECONDS = 5


def main():
    scratch_site()
    from django.core.files.uploadedfile import SimpleUploadedFile
    from django.urls import reverse

    from leagues.reports.formats.files import render_file
    from leagues.reports.services.publishing import publish_report
    from tests.factories import UserFactory
    from tests.seasons import generated_season
    from tests.site.tabs import Tab

    pdf = render_file(publish_report(generated_season(teams=28, size=5, weeks=12), week=12), "pdf")

    def upload():
        client = signed_in_client(UserFactory(is_staff=True, is_superuser=True))
        read = Tab(client, reverse("move_start")).submit(file=SimpleUploadedFile("sheet.pdf", pdf))
        assert "28 teams and 142 bowlers were read" in read.text

    seconds = medians(5, upload=upload)["upload"]
    print(f"28 teams: {seconds:.1f} s (at most {MOST_SECONDS})")
    finish(seconds <= MOST_SECONDS)


if __name__ == "__main__":
    main()
