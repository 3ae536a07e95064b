"""Store a season file's side action. Nothing that was sold, drawn or paid is replaced unseen."""

from collections.abc import Iterator, Mapping
from functools import partial

from leagues.core.queries.pots import has_score, pot_columns
from leagues.core.services.writing import Write
from leagues.errors import Code, Refused
from leagues.exchange.season_file.contents import SeasonFile, SideAction
from leagues.exchange.season_file.pots import junior_entrants
from leagues.exchange.season_file.side_action import BOOKS
from leagues.exchange.services.file_pots import Dealer, what_is_replaced
from leagues.exchange.services.season_books import extend_ledger
from leagues.models import Player, Pot, Season
from leagues.models.money import SIDE_ACTION
from leagues.rules.facts import SeasonFacts
from leagues.rules.money.amounts import Currency
from leagues.rules.pots.checks import prize_doubt, terms_faults
from leagues.rules.pots.facts import BRACKETS, PLACES, PotFacts
from leagues.rules.pots.results import placed_in


def store_side_action(
    write: Write, season: Season, file: SeasonFile, players: Mapping[int, Player], stored: SideAction | None
) -> None:
    """`stored` is what a season that is being replaced had. It goes on if the file has no side action."""
    if file.side_action:
        kept = _Merger(write, season, file, players, stored).merged(file.side_action)
    elif stored:
        kept = _without_misfits(stored, file.facts)
    else:
        return
    weeks = dict(season.weeks.values_list("number", "pk"))
    for question in _what_goes(stored, kept, weeks) if stored else ():
        write.ask(question)
    Season.objects.filter(pk=season.pk).update(
        pot_currency=kept.currency.code,
        pot_decimals=kept.currency.digits,
        usual_pots=[terms.to_json() for terms in kept.usual_pots or ()],
    )
    Pot.objects.bulk_create(
        Pot(competition=season, week_id=weeks[week], position=position, **pot_columns(pot))
        for week, pots in kept.pots.items()
        if week in weeks
        for position, pot in enumerate(pots)
    )


def _without_misfits(stored: SideAction, facts: SeasonFacts) -> SideAction:
    """A pot with no entries goes if its night has become too short for it."""
    pots = dict(stored.pots)
    for week in (week for week in facts.weeks if week.number in pots):
        games = facts.rulebook.in_week(week.number).on(week.terms).games_per_night
        pots[week.number] = [
            pot for pot in pots[week.number] if pot.entries or not any(terms_faults(pot.terms, games))
        ]
    return stored._replace(pots=pots)


def _what_goes(stored: SideAction, kept: SideAction, weeks: Mapping[int, int]) -> Iterator[str]:
    if stored.usual_pots and stored.usual_pots != kept.usual_pots:
        yield "The file’s usual pots differ from those stored, and replace them."
    for week, pots in sorted(stored.pots.items()):
        yield from what_is_replaced(f"Week {week}, ", pots, kept.pots.get(week, ()) if week in weeks else ())


class _Merger:
    """Makes a file's side action fit to store: with this site's players, and with every draw dealt."""

    def __init__(
        self,
        write: Write,
        season: Season,
        file: SeasonFile,
        players: Mapping[int, Player],
        stored: SideAction | None,
    ) -> None:
        self.write, self.season, self.stored = write, season, stored
        self.ids = {bowler: player.pk for bowler, player in players.items()}
        self.codes = {self.ids[each.player]: each.code for each in file.facts.registrations}
        self.unmarked_juniors = {
            player.pk: player.name
            for bowler, player in players.items()
            if player.is_junior and not (bowler in file.people and file.people[bowler].junior)
        }
        self.old_pots = {
            (week, pot.terms.key): pot
            for week, pots in (stored.pots if stored else {}).items()
            for pot in pots
        }

    def merged(self, given: SideAction) -> SideAction:
        """Also adds the file's new lines to the ledger."""
        currency, stored_usual = self._currency(given), self.stored and self.stored.usual_pots
        pots = {week: [self._pot(week, pot) for pot in each] for week, each in given.pots.items()}
        usual = stored_usual if given.usual_pots is None else given.usual_pots
        kept = SideAction(currency, usual_pots=usual, pots=pots)
        for doubt in dict.fromkeys(filter(None, self._doubts(kept))):
            self.write.ask(doubt)
        lines = [line._replace(player=line.player and self.ids[line.player]) for line in given.ledger]
        extend_ledger(self.write, self.season, lines, fund=SIDE_ACTION, path=f"{BOOKS}.ledger")
        return kept

    def _currency(self, given: SideAction) -> Currency:
        currency, stored = given.currency, self.stored
        if given.is_currency_assumed:
            books = Season.objects.get(pk=self.season.pk)
            if stored or books.currency:
                currency = stored.currency if stored else Currency(books.currency, books.decimals)
            if currency.digits != given.currency.digits:
                raise Refused(
                    Code.INVALID,
                    f"{BOOKS}.currency: missing: this season’s amounts are in {currency.code}, "
                    "so give the currency and decimals of the file’s.",
                )
        if not stored or (stored.currency.code, stored.currency.digits) == (currency.code, currency.digits):
            return currency
        has_entries = any(pot.entries for pot in self.old_pots.values())
        if stored.ledger or has_entries or (stored.usual_pots and given.usual_pots is None):
            raise Refused(
                Code.IN_USE,
                f"{BOOKS}.currency: the side action has amounts such as {stored.currency.plain(500)} in "
                f"{stored.currency.code}, so its currency and decimals cannot change.",
            )
        return currency

    def _pot(self, week: int, given: PotFacts) -> PotFacts:
        has_score = partial(self._has_score, week)
        dealer = Dealer(self.write, f"Week {week}, ", f"{self.season.slug}:{week}", self.codes, has_score)
        return dealer.fit_to_store(given.with_players(self.ids), self.old_pots.get((week, given.terms.key)))

    def _has_score(self, week: int, pot: PotFacts) -> bool:
        """Of the file's games, which are stored by now."""
        return has_score(self.season.weeks.get(number=week).pk, pot.terms, pot.entries)

    def _doubts(self, kept: SideAction) -> Iterator[str]:
        """Of what is new. What is stored has been asked about."""
        stored_usual = (self.stored and self.stored.usual_pots) or ()
        for terms in kept.usual_pots or ():
            if terms.kind == BRACKETS and terms not in stored_usual:
                yield prize_doubt(terms, PLACES, kept.currency)
        for week, pots in kept.pots.items():
            for pot in pots:
                old = self.old_pots.get((week, pot.terms.key))
                for player in junior_entrants(pot, self.unmarked_juniors):
                    if not (old and player in old.entries):
                        yield (
                            f"Week {week}, {pot.terms.name}: {self.unmarked_juniors[player]} is marked as a "
                            "junior here, and a junior cannot be entered in a pot for money."
                        )
                if pot == old or not (entrants := sum(placed_in(pot).values())):
                    continue
                if pot.terms.kind == BRACKETS:
                    yield prize_doubt(pot.terms, PLACES, kept.currency)
                elif not pot.is_selling and (doubt := prize_doubt(pot.terms, entrants, kept.currency)):
                    yield f"Week {week}: {doubt}"
