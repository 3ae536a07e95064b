"""Turning on mail. Gmail's form is only filled in: the test goes to a server on loopback."""

from tests.mail import MailServer

ADDRESS = "tuesday.mixed@example.org"


def take(camera):
    page = camera.administrator((620, 900))
    page.goto("/site/settings/")
    camera.save("mail-off", page.locator("#mail"))
    page.get_by_role("link", name="Turn on mail").click()
    page.get_by_role("link", name="Gmail").click()
    page.fill("[name=address]", ADDRESS)
    page.fill("[name=password]", "abcd efgh ijkl mnop")
    page.locator("h1").click()
    camera.save("mail-gmail", page.locator("form.card"))

    smtp = MailServer()
    smtp.start()
    try:
        page.goto("/site/settings/mail/?provider=other")
        for name, value in {"address": ADDRESS, "host": "127.0.0.1", "port": str(smtp.port)}.items():
            page.fill(f"[name={name}]", value)
        page.select_option("[name=security]", "none")
        page.get_by_role("button", name="Save and send a test").click()
        page.get_by_text("Mail works.").wait_for()
        camera.save("mail-works", page.locator("#outcome"))
    finally:
        smtp.stop()
