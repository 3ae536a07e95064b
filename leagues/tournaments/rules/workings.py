"""The working of each bowler's amount, and of the financial statement, as the rows that add up to them."""

from collections.abc import Iterator, Sequence

from leagues.rules.money import facts as kinds
from leagues.rules.money.amounts import Currency
from leagues.rules.money.workings import Working, WorkingRow, about_line, used_rows
from leagues.rules.pots.accounts import PotBooks
from leagues.rules.pots.prizes import Win
from leagues.rules.pots.workings import cash_working, due_label, prizes_words, stake_rows
from leagues.rules.wording.phrases import counted, listed, ordinal
from leagues.tournaments.rules.books import Account, Entered, TournamentBooks
from leagues.tournaments.rules.funds import Fund

_MOST_NAMED = 4


def account_working(books: TournamentBooks, account: Account, currency: Currency) -> Working:
    """Its total is their `due`."""
    rows = [row for entered in account.entered for row in _entry_rows(books, account, entered, currency)]
    rows += (
        row for pot, stake in account.pots.stakes for row in stake_rows(pot, stake, books.names, currency)
    )
    for line in account.lines:
        amount = line.amount if line.kind == kinds.WRITE_OFF else line.cash
        rows.append(WorkingRow(line.label, amount, about_line(line), line.date))
    return Working(account.bowler.name, rows, due_label(account.due, is_waiting=account.is_waiting))


def _entry_rows(
    books: TournamentBooks, account: Account, entered: Entered, currency: Currency
) -> Iterator[WorkingRow]:
    fund, entry = entered.fund, entered.entry
    if entered.fee:
        team = books.result.facts.name_of(entry) if entry and fund.team_size > 1 else ""
        about = [team, "Withdrawn, so the fee stays in the fund" if entry and entry.is_withdrawn else ""]
        yield WorkingRow(f"{fund.event_name}: entry fee", -entered.fee, ". ".join(filter(None, about)))
    for prize in account.prizes:
        if (prize.event.facts.key if prize.event else "", prize.entry) == (
            fund.event,
            entry.code if entry else "",
        ):
            win = prize.win
            label = f"{fund.title}: {'tied ' * (win.level > 1)}{ordinal(win.place)}"
            parts = [_level_with(books, account, entered, win), _how_much(fund, win, prize.amount, currency)]
            yield WorkingRow(label, prize.amount, ". ".join(filter(None, parts)))
    if entered.is_waiting:
        why = "No prize list is saved yet" if fund.lacks_list else "The place is not decided yet"
        yield WorkingRow(f"{fund.title}: any prize", 0, why, is_waiting=True)


def _level_with(books: TournamentBooks, account: Account, entered: Entered, win: Win) -> str:
    if win.level == 1:
        return ""
    if win.level - 1 > _MOST_NAMED:
        return f"Tied with {win.level - 1} others"
    result, own = books.result, entered.fund.division
    if entered.entry:
        event = result.events[entered.fund.event]
        places = next(division.places for division in event.divisions if division.name == own)
        codes = [code for code, place in places.items() if place == win.place and code != entered.entry.code]
        return f"Tied with {listed([result.facts.name_of(event.entries[code].facts) for code in codes])}"
    divisions = result.all_events.divisions if result.all_events else ()
    level = [
        who for it in divisions if it.name == own for who, place in it.places.items() if place == win.place
    ]
    return f"Tied with {listed([books.names[player] for player in level if player != account.bowler.player])}"


def _how_much(fund: Fund, win: Win, share: int, currency: Currency) -> str:
    """How the prizes of the places that it covers came to one bowler's share."""
    show, purse = currency.show, fund.purse
    covered = fund.prizes[win.place - 1 : win.place - 1 + win.level]
    steps = [
        f"shared {win.level} ways" * (win.level > 1),
        f"rounded {purse.rounding} to a multiple of {show(purse.unit)}"
        * (win.amount * win.level != win.pooled),
    ]
    sentences = []
    if any(steps) or any(each.percent is not None for each in covered):
        sentences.append(
            ", ".join(filter(None, [f"Prize: {prizes_words(covered, fund.amount, currency)}", *steps]))
        )
    if fund.team_size > 1:
        spare = share - win.amount // fund.team_size
        sentences.append(
            f"The team’s {show(win.amount)}, shared by {fund.team_size} bowlers"
            + f", with a spare {show(spare)}" * bool(spare)
        )
    return ". ".join(sentences)


def statement_workings(books: TournamentBooks) -> list[Working]:
    """The last two are worked out apart from each other, and each comes to the cash."""
    side_action = [_side_action(books)] * any(pot.stakes for pot in books.result.pots)
    return [
        _fees(books),
        _prize_funds(books),
        *side_action,
        _centre(books),
        surplus_working(books),
        *cash_workings(books),
    ]


def cash_workings(books: TournamentBooks) -> list[Working]:
    payees = sum(bool(account.most_to_pay) for account in books.accounts.values())
    debtors = sum(bool(account.most_to_take) for account in books.accounts.values())
    held = sum(fund.held for fund in books.funds.values())
    rows = [
        WorkingRow("Still to pay to bowlers", books.to_pay, counted(payees, "bowler")),
        WorkingRow("Less owed by bowlers", -books.owed, counted(debtors, "bowler")),
        WorkingRow("Held for prizes that are not decided", held),
        WorkingRow("Held for side action that is not decided", _held_for_pots(books)),
        WorkingRow("Owed to the centre", books.owed_to_centre),
        WorkingRow("Less added money still to come", -max(books.added_to_come, 0)),
        WorkingRow("Left to the tournament", surplus_working(books).total),
    ]
    return [cash_working(books.ledger), _working("Who it belongs to", rows, "Cash to count")]


def surplus_working(books: TournamentBooks) -> Working:
    funds, totals = books.funds.values(), books.totals
    unspent, rounded = [fund.unspent for fund in funds], sum(fund.rounded_off for fund in funds)
    rows = [
        WorkingRow("Fees for expenses", sum(fund.expenses for fund in funds)),
        WorkingRow("Prize funds not spent", sum(each for each in unspent if each > 0)),
        WorkingRow("Prize lists over their funds", sum(each for each in unspent if each < 0)),
        WorkingRow("Left by rounding" if rounded > 0 else "The cost of rounding up", rounded),
        WorkingRow("From the side action", _side_action(books).total),
        WorkingRow("Added money that is in no prize fund", max(-books.added_to_come, 0)),
        WorkingRow("Other income", totals[kinds.INCOME]),
        WorkingRow("Expenses", -totals[kinds.EXPENSE]),
        WorkingRow("Fees written off", -totals[kinds.WRITE_OFF]),
        WorkingRow(kinds.KINDS[kinds.HOUSE_IN], totals[kinds.HOUSE_IN]),
        WorkingRow(kinds.KINDS[kinds.HOUSE_OUT], -totals[kinds.HOUSE_OUT]),
    ]
    is_short = sum(row.amount for row in rows) < 0
    return _working(
        "Left to the tournament", rows, ("Short" if is_short else "Left") + ", so far" * books.is_waiting
    )


def _fees(books: TournamentBooks) -> Working:
    funds = books.funds.values()
    rows = [
        WorkingRow("For prizes", sum(fund.amount - fund.added for fund in funds)),
        WorkingRow("For lineage", books.lineage),
        WorkingRow("For expenses", sum(fund.expenses for fund in funds)),
    ]
    return Working("Entry fees", rows, "All entry fees")


def _prize_funds(books: TournamentBooks) -> Working:
    funds = books.funds.values()
    rows = [
        WorkingRow("Fees for prizes", sum(fund.amount - fund.added for fund in funds)),
        WorkingRow("Added money", sum(fund.added for fund in funds)),
        WorkingRow("Prizes won", -sum(fund.won for fund in funds)),
        WorkingRow("Held for prizes that are not decided", -sum(fund.held for fund in funds)),
    ]
    return _working("The prize funds", rows, "Overspent" if sum(row.amount for row in rows) < 0 else "Left")


def _side_action(books: TournamentBooks) -> Working:
    accounts = [account.pots for account in books.accounts.values()]
    rows = [
        WorkingRow("Fees", sum(each.fees for each in accounts)),
        WorkingRow("Refunds", -sum(each.refunds for each in accounts)),
        WorkingRow("Prizes won", -sum(each.winnings for each in accounts)),
        WorkingRow("Held for what is not decided", -_held_for_pots(books)),
    ]
    return _working("Side action", rows, "The house’s share")


def _held_for_pots(books: TournamentBooks) -> int:
    return PotBooks(books.result.pots, ()).held


def _centre(books: TournamentBooks) -> Working:
    rows = [WorkingRow("Lineage", books.lineage), WorkingRow("Paid", -books.totals[kinds.LINEAGE_PAID])]
    return _working("The centre", rows, "Owed to the centre")


def _working(title: str, rows: Sequence[WorkingRow], total_label: str) -> Working:
    return Working(title, used_rows(rows), total_label)


def left_words(fund: Fund, currency: Currency) -> str:
    """How its list compares with it."""
    whole, left = currency.show(fund.amount), currency.show(abs(fund.unlisted))
    if fund.unlisted < 0:
        return f"The list is {left} over the fund of {whole}."
    if fund.unlisted:
        below = f", which is less than {currency.show(fund.purse.unit)}" * (fund.unlisted < fund.purse.unit)
        return f"The list leaves {left} of the fund of {whole}{below}."
    return f"The list pays the whole fund of {whole}."
