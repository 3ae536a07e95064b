"""What every other write owes the pots: what was sold keeps its week, bowlers, games and worth."""

from collections import Counter
from collections.abc import Collection, Sequence

from leagues.core.queries.access import managed_leagues
from leagues.core.queries.books import read_ledger
from leagues.core.queries.pots import read_pots
from leagues.core.queries.replays import season_result
from leagues.core.queries.rosters import merged_into
from leagues.core.queries.rows import RULE, RowChange
from leagues.core.queries.terms import rules_of
from leagues.core.services.writing import Write
from leagues.errors import Code, Refused
from leagues.exchange.services.season_files import IMPORT_SEASON
from leagues.models import Competition, Player, Pot, Registration, Season
from leagues.models.money import SIDE_ACTION
from leagues.rules.money.facts import CASH_SIGNS
from leagues.rules.pots.checks import terms_faults
from leagues.rules.pots.facts import PotTerms
from leagues.rules.wording.notes import REVERT
from leagues.rules.wording.phrases import counted

_CURRENCY = {"pot_currency", "pot_decimals"}
_GAMES = {"games", f"{RULE}games_per_night"}


def protect_pots(write: Write, changes: Sequence[RowChange]) -> None:
    """Run this before ledger lines follow their weeks, and before anything works out a pot."""
    changes = [each for each in changes if each.table != "game"]
    if not changes:
        return
    for season in _seasons_with_pots(write, changes):
        _keep_weeks(write, season, changes)
        _keep_currency(write, season, changes)
        are_pots_changed = any(each.table == "pot" and each.after for each in changes)
        if are_pots_changed or any(map(_may_part_with_a_bowler, changes)):
            _keep_entrants(season, changes)
        if are_pots_changed or any(each.before and each.columns & _GAMES for each in changes):
            _keep_games(write, season)


def tell_of_juniors(write: Write, changes: Sequence[RowChange]) -> None:
    """Being marked as a junior also protects a name, so it is never refused."""
    marked = maybe_new_juniors(changes)
    # A merge has its seasons at hand.
    if not marked or (write.scope.is_merge and not any(each.pot_currency for each in write.replayed.before)):
        return
    seasons = Season.objects.filter(
        registrations__player__in=marked, registrations__player__is_junior=True, is_archived=False
    )
    for season in seasons.exclude(pot_currency="").distinct().order_by("pk"):
        _tell_of_juniors_in(write, season, marked)


def maybe_new_juniors(changes: Sequence[RowChange]) -> set[int]:
    """Those who are marked as juniors, and those who gain another's entries by a merge."""
    people = [each for each in changes if each.table == "player" and each.before and each.after]
    marked = {each.id for each in people if each.sets("is_junior") and each.row["is_junior"]}
    return marked | {each.row["merged_into_id"] for each in people if each.sets("merged_into_id")} - {None}


def tell_of_junior(write: Write, junior: Player, where: str) -> None:
    write.ask(
        f"{junior} is entered in a pot for money in {where}, which a junior cannot be. "
        "The entries stay until whoever runs the side action takes them back."
    )


def _seasons_with_pots(write: Write, changes: Sequence[RowChange]) -> list[int]:
    """A write that can reach a season's weeks, rules or list of bowlers has already read its row."""
    found = {season.pk for season in write.replayed.before if season.pot_currency}
    return sorted(
        found | {each.id for each in changes if each.table == "season" and each.was("pot_currency")}
    )


def _may_part_with_a_bowler(change: RowChange) -> bool:
    if change.table == "registration":
        return bool(change.before) and "player_id" in change.columns
    return change.table == "player" and bool(change.before) and "merged_into_id" in change.columns


def _keep_weeks(write: Write, season: int, changes: Sequence[RowChange]) -> None:
    weeks = [each for each in changes if each.table == "week"]
    removed = {each.id: each.row["number"] for each in weeks if not each.after}
    # A revert removes only pots that its change made, and a season file's preview lists those that go.
    if not removed or write.action == REVERT:
        return
    sold = [each.row for each in changes if each.table == "pot" and not each.after and each.row["entries"]]
    for pot in sold if write.action != IMPORT_SEASON else ():
        if any(each.is_competition and not each.after for each in changes):
            raise Refused(
                Code.IN_USE, "This season has entries in its side action, so it can only be archived."
            )
        if pot["week_id"] in removed:
            raise Refused(
                Code.IN_USE,
                f"Week {removed[pot['week_id']]} has entries in {pot['terms']['name']}, so it cannot be "
                "removed or made again. Take those back first, or change the week’s date instead.",
            )
    gone = set(removed.values()) - {each.row["number"] for each in weeks if not each.before}
    cash: Counter[tuple[int | None, int | None]] = Counter()
    for line in read_ledger(Competition(pk=season), SIDE_ACTION) if gone else ():
        cash[line.week, line.player] += CASH_SIGNS[line.kind] * line.amount
    for (week, _), amount in cash.items():
        if amount and week in gone:
            raise Refused(
                Code.IN_USE, f"Money has changed hands for week {week}’s side action, so that week must stay."
            )


def _keep_currency(write: Write, season: int, changes: Sequence[RowChange]) -> None:
    row = next((each for each in changes if each.table == "season" and each.id == season), None)
    if not (row and row.after and row.was("pot_currency") and row.columns & _CURRENCY):
        return
    if write.action == IMPORT_SEASON:  # It has checked this, before it added the file's own amounts.
        return
    pots = [each for each in changes if each.table == "pot" and each.sets("terms")]
    priced_anew = [each.id for each in pots if not each.was("entries")]
    stored = Competition(pk=season)
    if stored.pots.exclude(pk__in=priced_anew).exists() or stored.ledger.filter(fund=SIDE_ACTION).exists():
        outcome = "its currency cannot change" if row.row["pot_currency"] else "it must go on being kept"
        raise Refused(Code.IN_USE, f"The side action has amounts in {row.was('pot_currency')}, so {outcome}.")


def _keep_entrants(season: int, changes: Sequence[RowChange]) -> None:
    pots = list(
        Pot.objects.filter(competition=season)
        .order_by("week__number", "position")
        .values_list("week__number", "terms", "entries")
    )
    kept = merged_into({player for *_, entries in pots for player, _ in entries})
    registered = set(Registration.objects.filter(season=season).values_list("player", flat=True))
    for week, terms, entries in pots:
        for player, times in Counter(kept.get(player, player) for player, _ in entries).items():
            pot = f"{terms['name']} in week {week}"
            if times > 1:
                raise Refused(Code.IN_USE, f"They both have entries in {pot}, so they cannot be one person.")
            if player not in registered:
                raise Refused(
                    Code.IN_USE,
                    f"{_name(player, changes)} is entered in {pot}, so must stay in the season. "
                    "Nothing was changed.",
                )


def _name(player: int, changes: Sequence[RowChange]) -> str:
    """The write may have deleted them."""
    changed = [each.row["name"] for each in changes if each.table == "player" and each.id == player]
    return str(next(iter(changed or Player.objects.filter(pk=player)), "A bowler who has left"))


def _keep_games(write: Write, season_id: int) -> None:
    season = Season.objects.get(pk=season_id)
    before = write.replayed.before.get(season)
    were = {number: week.rules.games_per_night for number, week in before.weeks.items()} if before else {}
    for pot in season.pots.select_related("week").defer("draw").order_by("week__number", "position"):
        if not (week := pot.week):
            continue
        terms, games = PotTerms.from_json(pot.terms), rules_of(season, week).games_per_night
        what = f"Week {week.number}, {terms.name}"
        if fault := next(terms_faults(terms, games), None):
            if pot.entries:
                raise Refused(Code.IN_USE, f"{what} has entries, and {fault.text}. Nothing was changed.")
            pot.delete()
            write.note(f"{what}: taken off, as it has no entries and {fault.text}")
        elif pot.entries and terms.games_of(were.get(week.number, games)) != terms.games_of(games):
            write.ask(
                f"{what} was sold for all of the night’s games. It will count {counted(games, 'game')}."
            )


def _tell_of_juniors_in(write: Write, season: Season, marked: Collection[int]) -> None:
    result, account = season_result(season), write.actor.account
    juniors = Player.objects.filter(pk__in=marked, is_junior=True).order_by("pk")
    is_theirs = account is None or managed_leagues(account).filter(pk=season.league_id).exists()
    for number, pots in sorted(read_pots(season.pots.filter(week__is_closed=False)).items()):
        for junior in () if result.weeks[number].is_complete else juniors:
            if any(pot.terms.is_for_money and junior.pk in pot.entries for pot in pots):
                night = f"week {number} of {season}" if is_theirs else "another league"
                tell_of_junior(write, junior, night)
