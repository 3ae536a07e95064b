from leagues.models.absences import Absence
from leagues.models.accounts import Invitation, ResetLink
from leagues.models.allowances import Allowance
from leagues.models.audit import Change, Receipt
from leagues.models.competitions import Competition
from leagues.models.entry_requests import EntryLink, EntryRequest
from leagues.models.games import BakerTurn, Entry, Game, Roll
from leagues.models.imports import ImportBatch, Move, RememberedReading, Upload
from leagues.models.links import Browser, Grant, Link
from leagues.models.matches import HandicapOverride, Match, Settlement, Sheet, Side, SignOff
from leagues.models.money import LedgerLine, PayoutBasis
from leagues.models.nightly import NightlyRun
from leagues.models.notices import Notice
from leagues.models.people import Contact, Letter
from leagues.models.players import Player
from leagues.models.pots import Pot
from leagues.models.reports import Delivery, Mail, Recipient, Report, TrialMail
from leagues.models.seasons import League, Registration, Season, Team, Week
from leagues.models.sign_ups import SignUp, SignUpLink
from leagues.models.site import MailPassword, SiteSettings
from leagues.models.tournaments import (
    Entrant,
    Event,
    EventEntry,
    Lane,
    Member,
    Squad,
    Stage,
    TeamTotal,
    Tournament,
)

__all__ = [
    "Absence",
    "Allowance",
    "BakerTurn",
    "Browser",
    "Change",
    "Competition",
    "Contact",
    "Delivery",
    "Entrant",
    "Entry",
    "EntryLink",
    "EntryRequest",
    "Event",
    "EventEntry",
    "Game",
    "Grant",
    "HandicapOverride",
    "ImportBatch",
    "Invitation",
    "Lane",
    "League",
    "LedgerLine",
    "Letter",
    "Link",
    "Mail",
    "MailPassword",
    "Match",
    "Member",
    "Move",
    "NightlyRun",
    "Notice",
    "PayoutBasis",
    "Player",
    "Pot",
    "Receipt",
    "Recipient",
    "Registration",
    "RememberedReading",
    "Report",
    "ResetLink",
    "Roll",
    "Season",
    "Settlement",
    "Sheet",
    "Side",
    "SignOff",
    "SignUp",
    "SignUpLink",
    "SiteSettings",
    "Squad",
    "Stage",
    "Team",
    "TeamTotal",
    "Tournament",
    "TrialMail",
    "Upload",
    "Week",
]
