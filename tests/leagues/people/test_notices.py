from datetime import datetime, timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from leagues.core.services.links import team_links
from leagues.models import League, Letter, Match, Notice, Player
from leagues.nights.services.match_changes import postpone_week, set_date
from leagues.people.queries.notices import notices_up, offered_notice
from leagues.setup.services.schedule import update_week
from tests.leagues.people.reaching import addresses, coming_season, give, mailed, managing, opened, own_page
from tests.writes import acting


@pytest.fixture
def season(secretary):
    return coming_season(secretary)


def day(date):
    return f"{date:%A} {date.day} {date:%B}"


def test_a_notice_shows_everywhere_until_it_is_changed_or_taken_down(season):
    team = season.teams.first()
    browser = opened(team_links([team])[team], own_page(season, "Ann").client).client
    places = [
        reverse("home"),
        reverse("standings", args=[season.slug]),
        reverse("schedule", args=[season.slug]),
        reverse("captain_matches", args=[team.pk]),
        reverse("totals", args=[Match.objects.first().sheet.key, team.pk]),
    ]

    def showing(text):
        return [text in browser.get(place).text for place in places]

    assert not any(showing("Notice:"))
    page = managing(season, "season_notices")
    assert "Mail is off" in page.text
    page.submit("save", text="Bring <b>cake</b>")
    assert all(showing("Bring &lt;b&gt;cake"))
    first, second = (managing(season, "season_notices", edit=Notice.objects.get().pk) for _ in range(2))
    saved = first.submit("save", text="Bring pie")
    assert second.submit("save", text="Bring soup").refusal == "stale"
    assert all(showing("Bring pie"))
    saved.submit("take_down")
    assert not any(showing("Notice:"))


def test_a_notice_ends_with_its_day_in_the_leagues_time_zone(season, monkeypatch):
    League.objects.update(time_zone="America/Los_Angeles")
    season.league.refresh_from_db()
    Notice.objects.create(season=season, text="Hello", until="2030-01-10")
    for moment, texts in {"2030-01-11T07:59Z": ["Hello"], "2030-01-11T08:00Z": []}.items():
        monkeypatch.setattr(timezone, "now", lambda moment=moment: datetime.fromisoformat(moment))
        assert notices_up(season) == texts


def test_a_notice_that_is_over_or_already_up_is_refused(season):
    page = managing(season, "season_notices").submit("save", text="Hello")
    assert "already up" in page.submit("save", text="Hello").text
    assert "or a later day" in page.submit("save", text="Bye", until="2020-01-01").text
    assert Notice.objects.count() == 1


def test_a_subscriber_who_is_no_bowler_is_mailed_short_names(season, smtp):
    give(season, "Ben", email="ben@example.org")
    Player.objects.filter(name="Ann").update(name="Ann Quillfeather", is_junior=True)
    season.league.recipients.create(email="fan@example.org")
    text = f"{'Hip ' * 14}for Ann Quillfeather"  # A subject ends in the middle of her name.
    page = managing(season, "season_notices")
    page.submit("save", text=text, mail="on")
    assert ["Quill" in each.subject + each.text for each in Letter.objects.order_by("pk")] == [True, False]
    managing(season, "season_notices", edit=Notice.objects.get().pk).submit("save", text=f"{text}!")
    ben, fan = map(str, mailed(smtp))
    assert ("Quill" in ben, "Quill" in fan, "Q.!" in fan) == (True, False, True)


def test_it_is_mailed_once_to_each_address(season, smtp):
    for name, address in {"Ann": "lees", "Ben": "lees", "Cat": "cat"}.items():
        give(season, name, email=f"{address}@example.org")
    for address, stopped in {"cat": None, "fan": None, "gone": timezone.now()}.items():
        season.league.recipients.create(email=f"{address}@example.org", unsubscribed_at=stopped)
    sending = managing(season, "season_notices").fill("save", text="No bowling\nStay warm", mail="on")
    for page in (sending.send(), sending.send()):
        assert "on its way to 3 bowlers and 1 other subscriber. Not reached: Dev (no address)." in page.text
    messages = mailed(smtp)
    assert addresses(messages) == ["cat", "fan", "lees"]
    assert {each["Subject"] for each in messages} == {f"{season.league}: No bowling"}
    assert season.league.recipients.get(email="fan@example.org").secret in messages[1]["List-Unsubscribe"]


def test_mail_that_waits_follows_its_notice(season, smtp):
    give(season, "Ann", email="ann@example.org")
    managing(season, "season_notices").submit("save", text="Wrong", mail="on")
    page = managing(season, "season_notices", edit=Notice.objects.get().pk).submit("save", text="Right")
    assert Letter.objects.get().text == "Right"
    page.submit("take_down")
    assert mailed(smtp) == []


def test_a_tick_from_before_mail_went_off_is_refused(season, smtp, settings):
    page = managing(season, "season_notices")
    settings.SMTP_URL = ""
    assert page.submit("save", text="Hello", mail="on").refusal == "not-ready"
    assert not Notice.objects.exists()


def test_calling_off_a_night_offers_a_notice_until_one_is_posted(season):
    was, now = (week.date for week in season.weeks.all()[:2])
    page = managing(season, "week", 1).submit("move")
    text = f"No bowling on {day(was)}. Week 1 will be bowled on {day(now)}. The later weeks move with it."
    assert text in page.text
    managing(season, "season_notices", offered=1).submit("save")
    assert list(Notice.objects.values_list("text", "until")) == [(text, now)]
    assert offered_notice(season) is None


def test_each_change_of_date_has_its_words(season, secretary):
    week, actor = season.weeks.first(), acting(secretary)
    match, later = week.matches.get().pk, week.date + timedelta(days=2)
    title = "Pin Pals v Alley Cats"
    postpone_week(week=week, actor=actor)
    assert offered_notice(season) == (
        f"No bowling on {day(week.date)}. Week 1 is postponed. A new date will follow.",
        season.league.today() + timedelta(days=7),
    )
    set_date(match_id=match, date=later, postponed=False, actor=actor)
    assert offered_notice(season) == (f"{title} (week 1) will be bowled on {day(later)}.", later)
    set_date(match_id=match, date=None, postponed=False, actor=actor)
    assert offered_notice(season).text.endswith(f"on {day(week.date)}, not on {day(later)}.")
    update_week(week=week, date=later, move_later=False, is_position_round=False, restarts=False, actor=actor)
    assert offered_notice(season) == (
        f"Week 1 will be bowled on {day(later)}, not on {day(week.date)}.",
        later,
    )
    set_date(match_id=match, date=week.date - timedelta(days=3), postponed=False, actor=actor)
    assert offered_notice(season) is None
