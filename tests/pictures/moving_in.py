"""The guide to moving a league in, from the PDF of a generated one."""

import datetime
import os

import django

from leagues.rules.season.replay import replay
from tests.pictures.first_season import press, save_from_heading
from tests.their_sheet import printed_pdf, printed_scores

WEEK = 9
RULES = {"handicap_percent": 90, "handicap_basis": 220, "game_points": 2}


def old_season():
    """Its latest night, which was last Tuesday, is the one after the move."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    from tests.seasons import generated_file  # It imports the models.

    today = datetime.date.today()
    first_night = today - datetime.timedelta(weeks=WEEK, days=1 + (today.weekday() - 2) % 7)
    facts = generated_file(teams=6, weeks=30, bowled=WEEK + 1, rules=RULES, first_night=first_night).facts
    # The PDF's font has only the Western letters.
    western = str.maketrans("Łễ", "Le")
    bowlers = [each._replace(division="", name=each.name.translate(western)) for each in facts.registrations]
    return replay(facts._replace(registrations=bowlers))


def with_a_slip(scores):
    """The first bowler's first game, typed 10 pins too high."""
    headings, first, *rest = scores.splitlines()
    start, _, score = first.rpartition(",")
    return "\n".join([headings, f"{start},{int(score) + 10}", *rest])


def take(camera):
    old, page = old_season(), camera.administrator()
    page.goto("/leagues/")
    press(page, "Move a league here", "link")
    page.get_by_label("Standings sheet").set_input_files(printed_pdf(old, WEEK))
    camera.save("move-upload", page.locator("form.card"))
    press(page, "Read the sheet")
    page.locator(".groups summary").first.click()
    save_from_heading(camera, "move-sheet", page, 830)
    press(page, "Next: the rules")
    save_from_heading(camera, "move-rules", page, 850)
    page.get_by_label("9 games", exact=True).check()
    press(page, "Next: the schedule")
    page.get_by_label("points never restart").check()
    save_from_heading(camera, "move-schedule", page, 800)
    press(page, "Next: check")
    save_from_heading(camera, "move-check", page, 760)
    press(page, "Finish the move")

    scores = camera.server.folder / "scores.csv"
    scores.write_text(with_a_slip(printed_scores(old.weeks[WEEK + 1])), "utf-8")
    camera.server.manage("import_scores", scores, "--season", page.url.split("/")[-3])
    press(page, "Compare with my sheet", "link")
    page.get_by_label("Standings sheet").set_input_files(printed_pdf(old, WEEK + 1))
    press(page, "Compare")
    save_from_heading(camera, "move-compare", page, 620)
