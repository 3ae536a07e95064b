"""A pot's terms in words, for those who run it and for the log. They have amounts in them."""

from leagues.rules.money.amounts import Currency
from leagues.rules.pots.facts import DOWN, NEXT_GAME, PotTerms
from leagues.rules.wording.phrases import entries_counted, listed


def describe_terms(terms: PotTerms, currency: Currency) -> str:
    """All but its name and kind, leaving out what is as usual."""
    prizes = [
        currency.show(prize.amount) if prize.percent is None else currency.plain_place(prize)
        for prize in terms.prizes
    ]
    games = listed([str(number) for number in terms.games])
    parts = [
        currency.show(terms.fee) if terms.fee else "Free",
        f"pays {listed(prizes)}" if prizes else "no prizes",
        "handicap" if terms.handicap else "scratch",
        games and f"game{'s' * (len(terms.games) > 1)} {games}",
        terms.best and f"best {terms.best}",
        terms.lives > 1 and f"{terms.lives} lives",
        terms.byes and "with byes",
        terms.ties == NEXT_GAME and "the next game breaks ties",
        (terms.unit > 1 or terms.rounding != DOWN)
        and f"rounded {terms.rounding} to {currency.show(terms.unit)}",
        terms.division and f"{terms.division} division",
        terms.lowest_average is not None and f"averages from {terms.lowest_average}",
        terms.highest_average is not None and f"averages up to {terms.highest_average}",
        terms.most_entries and f"at most {entries_counted(terms.most_entries)} each",
    ]
    return " · ".join(str(part) for part in parts if part)
