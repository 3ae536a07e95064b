"""A report as an email: text and HTML parts, and the PDF."""

from collections.abc import Iterator
from email.headerregistry import Address
from email.utils import make_msgid
from typing import Any

from django.core.mail import EmailMessage, EmailMultiAlternatives
from django.template.loader import render_to_string
from django.urls import reverse

from leagues.core.queries.site_settings import public_address, site_url_in_mail
from leagues.models import Recipient, Report
from leagues.reports.formats.files import CONTENT_TYPES, file_name, printout_of, render_file
from leagues.reports.formats.text_tables import aligned
from leagues.reports.printout.value import ROSTERS, Printout, Section, Table


def plain_message(subject: str, text: str, address: str, sender: Address, stop_url: str = "") -> EmailMessage:
    headers = {"Message-ID": make_msgid(domain=sender.domain), "Auto-Submitted": "auto-generated"}
    if stop_url:
        headers |= unsubscribe_headers(stop_url)
        text = f"{text.rstrip()}\n\n-- \nTo stop this league’s mail, ask its secretary or open:\n{stop_url}\n"
    return _Unfolded(subject, text, str(sender), [address], headers=headers)


def unsubscribe_headers(url: str) -> dict[str, str]:
    """RFC 8058 allows unsubscribing in one click only at an HTTPS address."""
    headers = {"List-Unsubscribe": f"<{url}>"}
    if url.lower().startswith("https://"):
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    return headers


def trial_message(address: str, sender: Address) -> EmailMessage:
    text = "Mail from Bowling Scorekeeper reaches this address. Standings will come the same way.\n"
    return plain_message("A test from Bowling Scorekeeper", text, address, sender)


class _Unfolded(EmailMultiAlternatives):
    def message(self) -> Any:
        """The message with its headers unfolded, as some programs miss a folded unsubscribe address."""
        message = super().message()
        message.policy = message.policy.clone(max_line_length=998)
        return message


class ReportMail:
    """Renders a report once, then addresses it to each recipient."""

    def __init__(self, report: Report) -> None:
        self._report = report
        self._printout = printout = printout_of(report)
        # Rosters stay in the PDF: mail programs cut a long message short, and its unsubscribe link too.
        sections = [section for section in printout.sections if section.kind != ROSTERS]
        self._text = "\n".join(_text(printout, sections))
        tables = [(section, [(table, _cells(table)) for table in section.tables]) for section in sections]
        self._html = render_to_string("reports/mail_body.html", {"printout": printout, "sections": tables})
        self._pdf = render_file(report, "pdf", site_url=public_address())

    def to(self, recipient: Recipient, sender: Address) -> EmailMultiAlternatives:
        printout, site_url = self._printout, site_url_in_mail(recipient.site_url)
        league = " ".join(printout.league.split())
        subject = f"{league}: week {printout.week} standings" + " (corrected)" * printout.corrected
        unsubscribe_url = site_url + reverse("unsubscribe", args=[recipient.secret])
        page_url = site_url + self._report.get_absolute_url() if self._report.season.league.is_public else ""
        context = {"subject": subject, "league": league, "page_url": page_url, "unsubscribe": unsubscribe_url}
        message = _Unfolded(
            subject,
            render_to_string("reports/mail.txt", context | {"body": self._text}),
            str(Address(sender.display_name or league, sender.username, sender.domain)),
            [recipient.email],
            headers={
                "Message-ID": make_msgid(domain=sender.domain),
                **unsubscribe_headers(unsubscribe_url),
                "Auto-Submitted": "auto-generated",
            },
        )
        html = render_to_string("reports/mail.html", context | {"body": self._html})
        message.attach_alternative(html, "text/html")
        message.attach(file_name(self._report, "pdf"), self._pdf, CONTENT_TYPES["pdf"])
        return message


def _cells(table: Table) -> list[list[tuple[str, bool]]]:
    """The heading and the rows, each cell with whether it is a figure."""
    figures = [not column.is_text for column in table.columns]
    return [list(zip(row, figures, strict=True)) for row in [table.headings, *table.shown]]


def _text(printout: Printout, sections: list[Section]) -> Iterator[str]:
    yield f"{printout.league}, {printout.season}"
    yield " · ".join(filter(None, [printout.week_text, printout.date_text, printout.status]))
    if printout.message:
        yield from ("", "FROM THE SECRETARY", printout.message)
    for note in printout.notes:
        yield from ("", note.title.upper(), *(f"- {line}" for line in note.lines))
    for section in sections:
        yield from ("", section.title.upper())
        yield from [section.footnote] if section.footnote else []
        for table in section.tables:
            yield from ("", *_text_table(table))


def _text_table(table: Table) -> Iterator[str]:
    names = {index for index, column in enumerate(table.columns) if column.is_text}
    return aligned([table.headings, *table.shown], flush_left=names)
