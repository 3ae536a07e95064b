"""Store a season file's side action. Nothing that was sold, drawn or paid is replaced unseen."""

from collections.abc import Iterator, Mapping

from leagues.core.queries.pots import has_score, pot_columns
from leagues.core.services.writing import Write
from leagues.errors import Code, Refused
from leagues.exchange.season_file.contents import SeasonFile, SideAction
from leagues.exchange.season_file.pots import junior_entrants, needs_dealing
from leagues.exchange.season_file.side_action import BOOKS
from leagues.exchange.services.season_books import extend_ledger
from leagues.models import Player, Pot, Season
from leagues.models.money import SIDE_ACTION
from leagues.models.tokens import new_seed
from leagues.rules.facts import SeasonFacts
from leagues.rules.money.amounts import Currency
from leagues.rules.pots.checks import entries_words, prize_doubt, terms_faults
from leagues.rules.pots.dealing import dealt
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
        coming = {pot.terms.key: pot for pot in kept.pots.get(week, ()) if week in weeks}
        for old in (pot for pot in pots if pot.entries):
            what, sold = f"Week {week}, {old.terms.name}", entries_words(sum(old.entries.values()))
            if not (new := coming.get(old.terms.key)):
                yield f"{what}: it is not in the file, so it goes, with its {sold}."
                continue
            if new.entries != old.entries:
                now = entries_words(sum(new.entries.values()))
                yield f"{what}: who is entered changes, from the {sold} stored to the file’s {now}."
            if new.terms != old.terms:
                yield f"{what}: the file’s fee, prizes or other terms replace those that it was sold on."
            if old.draw and new.draw != old.draw:
                yield f"{what}: its published draw {'is replaced' if new.draw else 'goes'}."
            elif new.is_selling != old.is_selling:
                yield f"{what}: its sales {'open again' if new.is_selling else 'close'}."


def _keeps_its_draw(old: PotFacts, pot: PotFacts) -> bool:
    """Whether a file's pot has all that the stored draw was dealt from."""
    return (
        bool(old.draw)
        and (old.entries, old.terms.kind, old.terms.byes) == (pot.entries, pot.terms.kind, pot.terms.byes)
        and pot.seed in (None, old.seed)
    )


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
        extend_ledger(self.write, self.season, lines, fund=SIDE_ACTION, key=BOOKS)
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
        pot = given.with_players(self.ids)
        old = self.old_pots.get((week, pot.terms.key), PotFacts(pot.terms))
        if not pot.terms.is_drawn:
            return pot
        if pot.draw is None:
            if _keeps_its_draw(old, pot):
                return old._replace(terms=pot.terms, is_selling=pot.is_selling)
            pot = self._dealt(week, old, pot)
        return self._with_history(week, old, pot)

    def _dealt(self, week: int, old: PotFacts, pot: PotFacts) -> PotFacts:
        """For one that the file gives no draw. If it is still selling, it stays without."""
        if (old.draw or (old.was_dealt and needs_dealing(pot))) and self._has_score(week, old):
            raise Refused(
                Code.CLOSED,
                f"Week {week}, {pot.terms.name}: a score is in, so its stored draw is never dealt again. "
                "Give the pot its stored entries and seed in the file, or give it a draw.",
            )
        seed = old.seed if pot.seed is None else pot.seed
        if pot.is_selling or not pot.entries:
            return pot._replace(seed=seed, draw=None if pot.is_selling else [])
        if seed is not None:
            return dealt(pot, seed, self.codes)
        # The same on each try, so that a preview shows what is then stored.
        pot = dealt(pot, new_seed(f"{self.season.slug}:{week}:{pot.terms.key}"), self.codes)
        return pot._replace(was_dealt_late=bool(pot.draw) and self._has_score(week, pot))

    def _with_history(self, week: int, old: PotFacts, pot: PotFacts) -> PotFacts:
        """A file cannot hide how often the pot was dealt here, or how late."""
        is_new = bool(pot.draw) and pot.draw != old.draw
        if is_new and old.was_dealt:
            self.write.note(f"Week {week}, {pot.terms.name}: replaced the draw")
            is_late = self._has_score(week, pot)
        else:
            is_late = bool(pot.draw) and old.was_dealt_late
        return pot._replace(
            times_dealt=max(pot.times_dealt, old.times_dealt + is_new),
            was_dealt_late=pot.was_dealt_late or is_late,
        )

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
