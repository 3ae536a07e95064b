from playwright.sync_api import expect

from leagues.models import Game
from tests.browser.accessibility import assert_accessible
from tests.factories import doubles_season
from tests.leagues.exchange.importing import imported

SHEET = b"Date,Bowler,Game 1,Game 2\n09/08/2026,Ann,155,160\n09/08/2026,Benn,170,171"


def as_file(data):
    return {"name": "week 1.csv", "mimeType": "text/csv", "buffer": data}


def check(page):
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_secretary_answers_the_preview_imports_and_undoes(new_page, secretary):
    season = doubles_season(league__secretary=secretary)
    imported("Date,Bowler,Score\n2026-09-08,Ann,150", season)
    page = new_page(secretary, width=360)
    page.goto(f"/import/?season={season.slug}")
    page.get_by_label("File").first.set_input_files(as_file(SHEET))
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_role("alert")).to_contain_text("choose the date order")
    check(page)
    page.get_by_label("Date order").select_option("mdy")
    page.get_by_role("button", name="Update").click()
    page.get_by_label("Ann, game 1").select_option("replace")
    page.get_by_label("Benn").select_option(index=1)
    check(page)
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("3 games added, 1 changed")).to_be_visible()
    page.get_by_text("Undo week 1.csv").click()
    check(page)
    page.get_by_role("button", name="Undo this import").click()
    expect(page.get_by_text("is undone")).to_be_visible()
    assert list(Game.objects.exclude(total=None).values_list("total", flat=True)) == [150]

    page.get_by_label("File", exact=True).last.set_input_files(as_file(b"Maya: X 8/ 9- X X 7/ 81 X 9/ XX8"))
    page.get_by_role("button", name="Score the file").click()
    expect(page.get_by_role("cell", name="190")).to_be_visible()
    check(page)
    page.goto(f"/seasons/{season.slug}/downloads/")
    check(page)
