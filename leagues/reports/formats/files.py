"""A published report as files."""

from leagues.core.queries.privacy import report_mask
from leagues.models import Report
from leagues.reports.formats.html import render_html
from leagues.reports.formats.spreadsheet import render_csv
from leagues.reports.printout.value import Printout

EXTENSIONS = ("html", "pdf", "csv")
CONTENT_TYPES = {
    "html": "text/html; charset=utf-8",
    "pdf": "application/pdf",
    "csv": "text/csv; charset=utf-8",
    "json": "application/json",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def file_name(report: Report, extension: str) -> str:
    return f"{report.season.slug}-week-{report.week:02}-r{report.revision}.{extension}"


def printout_of(report: Report, *, is_for_league: bool = False) -> Printout:
    """Private bowlers' names are short, unless it is known to be for someone in the league."""
    printout = Printout.from_json(report.content)._replace(withdrawn=bool(report.withdrawn_at))
    return printout if is_for_league else report_mask(report).values(printout)


def render_file(
    report: Report, extension: str, *, paper: str = "", site_url: str = "", is_for_league: bool = False
) -> bytes:
    """A printout as a file. A PDF is on the league's paper unless another is given."""
    printout = printout_of(report, is_for_league=is_for_league)
    if extension != "pdf":
        return render_html(printout) if extension == "html" else render_csv(printout)
    from leagues.reports.formats.pdf import render_pdf

    page_url = site_url and site_url + report.get_absolute_url()
    return render_pdf(printout, paper or report.season.league.paper, page_url)
