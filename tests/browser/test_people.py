from playwright.sync_api import expect

from leagues.models import Contact, Team
from tests.browser.accessibility import assert_accessible
from tests.leagues.people.absent import Club
from tests.leagues.people.reaching import addresses, mailed, paths_in


def tap(page, role, name):
    page.get_by_role(role, name=name, exact=True).first.click()


def check(page):
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_night_is_called_off_a_substitute_is_found_and_a_team_signs_up(new_page, secretary, smtp):
    """The league is private, and only its secretary has an account."""
    club = Club(weeks=3, slug="doubles", league__secretary=secretary, league__is_public=False)
    desk = new_page(secretary)
    ann, sue, tom = (new_page(width=360) for _ in range(3))
    everyone = ["ann", "ben", "cat", "dev", "sue", "tom"]

    desk.goto("/seasons/doubles/manage/mail/")
    tap(desk, "button", "Mail own links")
    expect(desk.get_by_text("6 waiting")).to_be_visible()
    links = mailed(smtp)
    assert addresses(links) == everyone

    desk.goto("/seasons/doubles/weeks/1/")
    desk.get_by_text("Call off this night").click()
    tap(desk, "button", "Move the season one night later")
    tap(desk, "link", "Post a notice")
    desk.get_by_label("Mail it now").check()
    tap(desk, "button", "Post the notice")
    expect(desk.get_by_role("button", name="Take down")).to_be_visible()
    notices = mailed(smtp)
    assert addresses(notices) == everyone
    assert "No bowling on" in notices[0].get_content()

    ann.goto(paths_in(links[0])[0])
    expect(ann.get_by_text("No bowling on")).to_be_visible()
    check(ann)
    tap(ann, "link", "I can’t make it")
    tap(ann, "button", "Mark out for that night")
    expect(ann.get_by_role("heading", name="Ann is out")).to_be_visible()
    calls = [message for message in mailed(smtp) if "Can you bowl" in message["Subject"]]
    assert addresses(calls) == ["sue", "tom"]
    for phone, call in zip((sue, tom), calls, strict=True):
        phone.goto(paths_in(call)[0])
    tap(sue, "button", "Accept")
    expect(sue.get_by_role("heading", name="You bowl on")).to_be_visible()
    tap(tom, "button", "Accept")
    expect(tom.get_by_role("heading", name="This place is taken")).to_be_visible()
    assert addresses(mailed(smtp)) == ["ann", "ben"]
    assert club.lineup() == ["Sue for Ann", "Ben"]

    desk.goto("/seasons/doubles/manage/next/")
    desk.get_by_label("Season name").fill("Spring")
    tap(desk, "button", "Start it, and set up sign-up")
    tap(desk, "button", "Open sign-up")
    tap(desk, "button", "Mail it to 6 bowlers")
    expect(desk.get_by_text("Mailed ")).to_be_visible()
    tom.goto(paths_in(mailed(smtp)[-1])[0])
    tom.get_by_role("link", name="A team").first.click()
    typed = {"team_name": "Late Shift", "bowler1-name": "Tom", "bowler1-email": "tom@example.org"}
    for name, text in (typed | {"bowler2-name": "Una Voss", "bowler2-average": "141"}).items():
        tom.locator(f"[name={name}]").fill(text)
    check(tom)
    tap(tom, "button", "Send the sign-up")
    expect(tom.get_by_role("heading", name="Your sign-up is sent")).to_be_visible()
    desk.reload()
    desk.get_by_role("link", name="Late Shift").click()
    tap(desk, "button", "Approve")
    expect(desk.get_by_text("No sign-ups are waiting")).to_be_visible()

    team = Team.objects.get(season__name="Spring", name="Late Shift")
    roster = [(each.player.name, each.entering_average) for each in team.roster.all()]
    assert roster == [("Tom", None), ("Una Voss", 141)]
    assert team.captain == Contact.objects.get(email="tom@example.org").player
    assert addresses(mailed(smtp)) == ["tom"]
