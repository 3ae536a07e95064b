"""The mail providers that need only an address and a password, and what each asks of its customers."""

from typing import NamedTuple


class Provider(NamedTuple):
    name: str
    advice: str
    host: str = ""
    port: int = 587
    security: str = "starttls"
    password_label: str = "App password"
    has_own_username: bool = False
    """It is not the address."""
    spaces_are_for_show: bool = False
    """Its app passwords are shown in groups, and hold no spaces."""
    takes_passwords: bool = True


OTHER = "other"
PROVIDERS = {
    "gmail": Provider(
        "Gmail",
        "Turn on 2-Step Verification in your Google account, then go to myaccount.google.com/apppasswords "
        "and make an app password.",
        "smtp.gmail.com",
        spaces_are_for_show=True,
    ),
    "yahoo": Provider(
        "Yahoo Mail",
        "Make an app password on the Security page of your Yahoo account.",
        "smtp.mail.yahoo.com",
        465,
        "tls",
        spaces_are_for_show=True,
    ),
    "icloud": Provider(
        "iCloud Mail",
        "Make an app-specific password under Sign-In and Security at account.apple.com, and use your iCloud "
        "Mail address here.",
        "smtp.mail.me.com",
    ),
    "aol": Provider(
        "AOL Mail",
        "Make an app password on the Security page of your AOL account.",
        "smtp.aol.com",
        465,
        "tls",
        spaces_are_for_show=True,
    ),
    "fastmail": Provider(
        "Fastmail",
        "Make an app password that may use SMTP, under Settings, Privacy & Security.",
        "smtp.fastmail.com",
        465,
        "tls",
        spaces_are_for_show=True,
    ),
    "zoho": Provider(
        "Zoho Mail",
        "Make an app password under Security at accounts.zoho.com. If Zoho’s settings give you another "
        "server than smtp.zoho.com, as they do in Europe or on a paid plan, choose Other instead.",
        "smtp.zoho.com",
        465,
        "tls",
    ),
    "microsoft": Provider(
        "Microsoft 365, from work or school",
        "Whoever runs your Microsoft 365 must allow Authenticated SMTP and app passwords. Microsoft is "
        "withdrawing both, so if the test is refused, use another provider.",
        "smtp.office365.com",
    ),
    "outlook": Provider(
        "Outlook.com, Hotmail or Live",
        "Microsoft no longer lets programs send from these addresses with a password, not even an app "
        "password. Make the league a free address with another provider, such as Gmail, and use that.",
        takes_passwords=False,
    ),
    "brevo": Provider(
        "Brevo, a service for sending mail",
        "Add your address to Brevo as a sender, then copy the login and an SMTP key from SMTP & API.",
        "smtp-relay.brevo.com",
        password_label="SMTP key",
        has_own_username=True,
    ),
    OTHER: Provider(
        "Other",
        "Search your provider’s help for “SMTP” or “outgoing mail”, and see if it needs an app password.",
        password_label="Password",
        has_own_username=True,
    ),
}
