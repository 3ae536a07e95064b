"""The guides to a first season, and to keeping in touch with its bowlers."""

import datetime

from tests.mail import MailServer
from tests.pictures.camera import LAPTOP, PHONE

TEAMS = """Pin Pals
Ann Lee 163
Ben Okafor 188
Rosa Mendes 141
Walt Becker

Alley Cats
Cat Diaz 188
Dev Rao 141
June Holt 155
Omar Haddad 172

Split Happens
Gail Novak 149
Hank Russo 194
Mei Lin 167
Pete Murphy 158

Spare Change
Bea Larsen 132
Frank Greene 176
Noor Patel 160
Eli Brooks 181

Substitutes
Tess Kim 152
"""
CONTACTS = """Ann Lee, ann@example.org, 555-010-0123
Okafor, Ben, ben@example.org
Cat Diaz, 555-010-0125
Tess Kim <tess@example.org>
"""


def take(camera):
    mail = MailServer()
    mail.start()
    try:
        page = camera.administrator()
        camera.server.env["BOWLING_SMTP_URL"] = f"smtp://127.0.0.1:{mail.port}?from=league@example.org"
        camera.server.restart()
        set_up(camera, page)
        manage = page.url
        reach_the_bowlers(camera, page, manage)
        find_a_substitute(camera, page, manage)
        sign_up(camera, page, manage)
    finally:
        mail.stop()


def press(page, name, role="button"):
    with page.expect_navigation():
        page.get_by_role(role, name=name).first.click()


def save_from_heading(camera, name, page, height):
    """Save that much of the page, from its heading down."""
    size = page.viewport_size
    page.set_viewport_size(size | {"height": height})
    page.locator("h1").evaluate("heading => scrollTo(0, heading.getBoundingClientRect().top + scrollY - 10)")
    page.mouse.move(0, 0)
    camera.save(name, page)
    page.set_viewport_size(size)


def set_up(camera, page):
    page.goto("/leagues/")
    press(page, "Create a league", "link")
    page.get_by_label("League name").fill("Tuesday Mixed")
    page.get_by_label("Only its bowlers").check()
    camera.save("season-league", page.locator("form.card"))
    press(page, "Create league")
    save_from_heading(camera, "season-format", page, 640)
    press(page, "7-point", "link")
    today = datetime.date.today()
    first_night = today + datetime.timedelta(days=2 + (6 - today.weekday()) % 7)  # A Tuesday to come.
    page.get_by_label("Season name").fill(f"{first_night.year} season")
    camera.save("season-rules", page.locator("details.card").nth(1))
    press(page, "Next: teams")
    page.get_by_label("Teams and bowlers").fill(TEAMS)
    press(page, "Check the teams")
    save_from_heading(camera, "season-teams", page, 392)
    press(page, "Add them")
    press(page, "Next: schedule", "link")
    page.get_by_label("First night").fill(first_night.isoformat())
    page.get_by_label("Weeks in the season").fill("32")
    page.get_by_label("Nights off").fill((first_night + datetime.timedelta(weeks=12)).isoformat())
    page.get_by_label("Position rounds").fill("16, 32")
    page.get_by_label("Points restart in weeks").fill("17")
    page.get_by_label("Points restart in weeks").blur()
    camera.save("season-schedule", page.locator("form.card"))
    press(page, "Make the schedule")
    press(page, "Done", "link")
    page.set_viewport_size({"width": LAPTOP[0], "height": 745})
    camera.save("season-manage", page)


def reach_the_bowlers(camera, page, manage):
    page.goto(f"{manage}contacts/")
    press(page, "Paste a list", "link")
    page.get_by_label("Paste the list").fill(CONTACTS)
    press(page, "Check the list")
    press(page, "Save")
    press(page, "Edit Pin Pals", "link")
    page.locator("[name=captain]").select_option(label="Ann Lee")
    press(page, "Save")
    press(page, "Edit Substitutes", "link")
    page.get_by_label("Will substitute").check()
    press(page, "Save")
    page.goto(f"{manage}contacts/")
    save_from_heading(camera, "touch-contacts", page, 560)
    press(page, "Mail to bowlers", "link")
    camera.save("touch-mail", page.locator("form.card"))
    page.goto(f"{manage}notices/")
    page.locator("textarea").fill("The league meeting is at 6:00 on the first night, before practice.")
    page.get_by_label("Mail it now").check()
    camera.save("touch-notice", page.locator("form.card").first)


def phone_of(camera, page, manage, name):
    page.goto(f"{manage}contacts/")
    press(page, name, "link")
    phone = camera.visitor(PHONE)
    phone.goto(page.get_by_label("Their own link").first.input_value())
    return phone


def find_a_substitute(camera, page, manage):
    ben = phone_of(camera, page, manage, "Ben Okafor")
    camera.save("touch-own-page", ben)
    press(ben, "I can’t make it", "link")
    press(ben, "Mark out for that night")
    tess = phone_of(camera, page, manage, "Tess Kim")
    camera.save("touch-open-place", tess.locator("form.notice"))


def sign_up(camera, page, manage):
    page.goto(f"{manage}sign-ups/")
    press(page, "Open sign-up")
    phone = camera.visitor((PHONE[0], 460))
    phone.goto(page.get_by_label("Sign-up link").first.input_value())
    camera.save("touch-sign-up", phone)
    press(phone, "A team", "link")
    typed = {"team_name": "Late Shift", "bowler1-name": "Tess Kim", "bowler1-email": "tess@example.org"}
    for name, text in (typed | {"bowler2-name": "Ivan Petrov", "bowler2-average": "171"}).items():
        phone.locator(f"[name={name}]").fill(text)
    press(phone, "Send the sign-up")
    page.reload()
    press(page, "Late Shift", "link")
    save_from_heading(camera, "touch-approve", page, 800)
