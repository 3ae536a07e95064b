"""A seeded state machine: a season's writes in any order, with what must hold after each."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from decimal import Decimal
from random import Random

import pytest
from django.db import connection
from django.test import Client
from django.urls import reverse

from leagues.core.queries.facts import load_facts
from leagues.core.queries.replays import season_result
from leagues.core.queries.verification import check_books, check_games
from leagues.core.services.lineups import ensure_lineups
from leagues.core.services.previews import Unconfirmed
from leagues.errors import Refused
from leagues.exchange.planning.plan import REPLACE
from leagues.exchange.season_file.reader import read_season_file
from leagues.exchange.season_file.writer import export_season
from leagues.exchange.services.import_undo import undo_import
from leagues.exchange.services.imports import carry_out
from leagues.exchange.services.season_files import import_season
from leagues.lanes.queries.sheets import find_sheet, load_sheet
from leagues.lanes.services import entries
from leagues.models import Change, Game, Match, Season
from leagues.nights.services import closing, match_changes
from leagues.nights.services.recaps import BowlerChange
from leagues.nights.services.reverting import revert
from leagues.rules.facts import night_of
from leagues.rules.money.facts import INCOME, PAYMENT
from leagues.rules.season.replay import replay
from leagues.setup.services import players, rosters, schedule, teams
from leagues.setup.services.rule_changes import change_rules
from tests.books import enter_line, start_books
from tests.caches import clear_caches
from tests.factories import RegistrationFactory, UserFactory
from tests.leagues.exchange.importing import proposed
from tests.leagues.nights.paper import enter
from tests.leagues.rules.endings import check_what_is_won
from tests.seasons import generated_season
from tests.writes import acting

pytestmark = [pytest.mark.django_db, pytest.mark.slow]
STEPS = 45


def figures(result):
    """All that a reader sees, by nothing that a replaced season would number anew."""
    return {
        "standings": [
            [(line.team.name, *line[1:]) for line in result.standings(week, segment=segment)]
            for week in result.weeks
            for segment in (False, True)
        ],
        "bowlers": sorted(
            (each.bowler.name, each.pins, each.games, each.next_handicap or 0, each.points)
            for each in result.bowlers(max(result.weeks))
        ),
        "nights": nights(result, lambda match: match.has_result),
    }


def nights(result, chosen):
    return {
        (week.number, side.team.id): (side.points, [(game.scratch, game.handicap) for game in side.games])
        for week in result.weeks.values()
        for match in filter(chosen, week.matches)
        for side in match.sides
    }


class League:
    """Each `do_` method takes an actor and makes one write. A refusal is a fair outcome."""

    def __init__(self, seed):
        rules = {"entering_average_games": 3, "individual_game_points": seed % 2}
        self.season = generated_season(
            size=2, weeks=5, bowled=2, second_segment_from=3, pin_level=1, rules=rules, seed=seed
        )
        enter_line(start_books(self.season), INCOME, 5000)
        self.elsewhere = RegistrationFactory(player=self.season.registrations.first().player).season
        self.random, self.client = Random(seed), Client()
        self.actor = replace(acting(UserFactory(administrator=True)), agrees_to_all=False)
        self.figures_before = {}
        self.done, self.titles = set(), 0

    def any_of(self, rows):
        return self.random.choice(list(rows.order_by("pk")))

    def match(self, **filters):
        matches = Match.objects.filter(week__season=self.season)
        return self.any_of(matches.filter(**filters) if matches.filter(**filters) else matches)

    def scores(self, count):
        return [
            self.random.choice(["a", *(str(self.random.randint(90, 260)) for _ in range(9))])
            for _ in range(count)
        ]

    def do_entry(self):
        match, texts = self.match(is_closed=False), self.scores(self.random.choice([5, 12, 12]))
        return lambda actor: enter(match, texts, actor=actor)

    def do_correction(self):
        match, texts = self.match(is_closed=True), {self.random.randrange(6): self.scores(1)[0]}
        return lambda actor: enter(match, texts, actor=actor)

    def do_substitute(self):
        match, name = self.match(), f"Sub {self.random.random():.6f}"
        change = BowlerChange(self.any_of(match.sides).pk, 1, [1, 2], rosters.NewSubstitute(name, 140))
        return lambda actor: enter(match, [], bowler_change=change, actor=actor)

    def do_balls(self):
        match = self.match(is_closed=False)
        ensure_lineups(match)
        ref, keys = find_sheet(match.sheet.key), self.random.choice([["x"] * 24, ["x", "7", "undo"]])

        def bowl(actor):
            for key in keys:
                head, token = load_sheet(ref).sides[1].head, f"{self.random.getrandbits(64):x}"
                with suppress(Refused):
                    entries.enter(ref, side_number=1, token=token, follows=head, key=key, actor=actor)

        return bowl

    def do_import(self):
        game = self.any_of(self.season.games.filter(status="bowled"))
        score = self.random.randint(90, 260)
        text = f"Date,Bowler,Game,Score\n{game.date},{game.player},{game.number},{score}\n"
        return lambda actor: carry_out(
            proposal=proposed(text, self.season, other_conflicts=REPLACE), file_name="week.csv", actor=actor
        )

    def do_undo(self):
        batch = self.season.imports.filter(undone_at=None).last()
        return batch and (lambda actor: undo_import(batch=batch, actor=actor))

    def do_merge(self):
        keep = self.any_of(self.season.registrations).player
        duplicate = self.any_of(
            self.season.registrations.filter(team=None) or self.season.registrations
        ).player
        return lambda actor: players.merge_players(keep=keep, duplicates=[duplicate], actor=actor)

    def do_rename(self):
        player, name = self.any_of(self.season.registrations).player, f"Bowler {self.random.random():.6f}"
        return lambda actor: players.rename_player(player=player, name=name, actor=actor)

    def do_rules(self):
        name, values = self.random.choice(
            [
                ("handicap_percent", [70, 80, 100]),
                ("game_points", [1, 2, 3]),
                ("entering_average_games", [0, 6]),
            ]
        )
        settings = {name: self.random.choice(values)}
        return lambda actor: change_rules(season_id=self.season.pk, settings=settings, actor=actor)

    def do_bowler(self):
        bowler = self.any_of(self.season.registrations)
        team = self.random.choice([bowler.team, bowler.team, None, self.any_of(self.season.teams)])
        values = {"team": team, "entering_average": self.random.randint(100, 200)}
        return lambda actor: rosters.update_bowler(
            registration=bowler, name=bowler.player.name, values=values, actor=actor
        )

    def do_team(self):
        team = self.any_of(self.season.teams)
        values = {"name": team.name, "carried_won": Decimal(self.random.randrange(9))}
        return lambda actor: teams.update_team(team=team, values=values, actor=actor)

    def do_withdraw(self):
        team = self.season.teams.last()
        service = teams.reinstate_team if team.withdrawn_week else teams.remove_team
        return lambda actor: service(team=team, actor=actor)

    def do_date(self):
        match = self.match()
        date = match.week.date + timedelta(self.random.choice([-3, 3, 10]))
        return lambda actor: match_changes.set_date(
            match_id=match.pk, date=date, postponed=False, actor=actor
        )

    def do_week(self):
        week = self.any_of(self.season.weeks)
        values = {
            "date": week.date + timedelta(self.random.choice([-4, 4])),
            "restarts": self.random.random() < 0.3,
        }
        return lambda actor: schedule.update_week(
            week=week, move_later=False, is_position_round=False, actor=actor, **values
        )

    def do_forfeit(self):
        side = self.any_of(self.match().sides)
        return lambda actor: match_changes.set_forfeit(side_id=side.pk, forfeit=not side.forfeit, actor=actor)

    def do_close(self):
        week = self.season.weeks.filter(is_closed=False, number__lt=5).first()
        return week and (lambda actor: closing.close_week(week=week, unfinished="postpone", actor=actor))

    def do_close_short(self):
        match = self.match(is_closed=False)
        return lambda actor: closing.close_match(match_id=match.pk, even_unfinished=True, actor=actor)

    def do_replace(self):
        name = self.any_of(self.season.registrations).player.name
        text = export_season(Season.objects.get(pk=self.season.pk)).replace(f'"{name}"', f'"{name} Jr"')
        text = re.sub(r'"handicap_basis": \d+', f'"handicap_basis": {self.random.randint(200, 230)}', text)
        return lambda actor: import_season(file=read_season_file(text.encode()), replace=True, actor=actor)

    def do_payment(self):
        player = self.any_of(self.season.registrations).player_id
        return lambda actor: enter_line(self.season, PAYMENT, 2100, player)

    def do_revert(self):
        lines = self.season.changes.filter(is_revertible=True, reverted_at=None)[:4]
        line = lines and self.random.choice(list(lines))
        return line and (lambda actor: revert(change=line, actor=actor))

    def make(self, write):
        """Returns whether the write was previewed, or None if it was refused."""
        facts = load_facts(self.season)
        try:
            write(self.actor)
        except Unconfirmed as asked:
            assert load_facts(self.season) == facts
            write(replace(self.actor, agreed=[asked.preview.mark], reason="Checked"))
            return asked.preview.needs_reason
        except Refused:
            assert load_facts(self.season) == facts
            return None
        return False

    def step(self):
        kinds = [name for name in dir(self) if name.startswith("do_")]
        kind = self.random.choice([*kinds, "do_entry", "do_correction", "do_import", "do_undo", "do_revert"])
        if not (write := getattr(self, kind)()):
            return
        before, last = replay(load_facts(self.season)), Change.objects.first()
        ledger = list(self.season.ledger.values())
        was_previewed = self.make(write)
        self.check_caches(kind)
        assert list(self.season.ledger.values())[: len(ledger)] == ledger, kind
        if was_previewed is None:
            return
        self.done.add(kind)
        self.titles += check_what_is_won(season_result(self.season), self.random)
        if not was_previewed:
            closed = nights(before, lambda match: match.facts.closed)
            assert closed.items() <= nights(season_result(self.season), bool).items(), kind
        line = self.season.changes.filter(pk__gt=last.pk).first()
        if was_previewed and line:
            assert line.is_revertible or kind == "do_import"
        can_take_back = line and kind != "do_balls" and (line.is_revertible or kind == "do_import")
        if can_take_back and self.random.random() < 0.4:
            self.take_back(line, kind)
            assert figures(season_result(self.season)) == figures(before), kind

    def take_back(self, line, kind):
        write = self.do_undo() if kind == "do_import" else lambda actor: revert(change=line, actor=actor)
        assert self.make(write) is not None, kind
        self.check_caches(f"taking back {kind}")
        self.done.add("taken back")

    def pages(self):
        slugs = (self.season.slug, self.elsewhere.slug)
        sheets = Match.objects.filter(week__season=self.season, is_closed=False, sides__games__isnull=False)
        addresses = [
            *(reverse("standings", args=[slug]) for slug in slugs),
            *(reverse(name, args=slugs[:1]) for name in ("schedule", "season_bowlers")),
            *(reverse("sheet_live", args=[key]) for key in set(sheets.values_list("sheet__key", flat=True))),
        ]
        return {
            address: re.sub(r'data-idle="\d*"', "", self.client.get(address).text) for address in addresses
        }

    def check_caches(self, kind):
        cached, pages = figures(season_result(self.season)), self.pages()
        clear_caches()
        assert cached == figures(replay(load_facts(self.season))), kind
        assert pages == self.pages(), kind
        assert [fault for _, fault in check_games() if fault] == [], kind
        assert [faults for _, faults in check_books()] == [[]], kind
        dates = Game.objects.values_list("date", "side__match__week__date", "side__match__date").distinct()
        assert [date for date, *night in dates if date != night_of(*night)] == [], kind


@pytest.mark.database
def test_figures_stay_true_whatever_is_done():
    league = League(seed=int(connection.vendor == "postgresql"))
    for _ in range(STEPS):
        league.step()
    assert len(league.done) > 10
    assert "taken back" in league.done
    assert league.titles
