import re
import ssl
from email.errors import MessageError
from email.headerregistry import Address
from typing import Any

from django import forms
from django.core.validators import RegexValidator, validate_ipv6_address
from django.http import QueryDict

from bowlingsite.network import LOOPBACK_HOSTS
from leagues.hosting.rules.providers import PROVIDERS
from leagues.models import SiteSettings
from leagues.rules.names import one_line

_Security = SiteSettings.Security
_USUAL_PORTS = {"starttls": 587, "tls": 465, "none": 25}
_AS_TYPED = {"autocapitalize": "none", "spellcheck": "false", "autocomplete": "off"}
_HOST = re.compile(r"([a-z0-9_-]{1,63}\.)*[a-z0-9_-]{1,63}")
_CERTIFICATE = re.compile(r"-----BEGIN CERTIFICATE-----[\w+/=\s]+-----END CERTIFICATE-----", re.ASCII)
_plain = RegexValidator(
    r"\A[ -~]*\Z", "Mail servers take only unaccented letters, digits and punctuation here."
)


class MailForm(forms.Form):
    """It asks only what the provider's preset does not know. Its fields are the settings' `mail_` ones."""

    address = forms.EmailField(
        label="Email address", max_length=254, help_text="Mail comes from this address, and replies go to it."
    )
    host = forms.CharField(
        label="Server",
        max_length=253,
        widget=forms.TextInput(_AS_TYPED),
        help_text="Such as smtp.example.org.",
    )
    security = forms.ChoiceField(choices=_Security.choices)
    port = forms.IntegerField(
        required=False, min_value=1, max_value=65535, help_text="Leave it empty for the usual one."
    )
    username = forms.CharField(
        label="User name",
        required=False,
        max_length=254,
        validators=[_plain],
        widget=forms.TextInput(_AS_TYPED),
        help_text="Usually your address. Leave it and the password empty if the server asks for neither.",
    )
    # "new-password" keeps a browser from filling in the one for this site.
    password = forms.CharField(
        required=False, max_length=1000, widget=forms.PasswordInput({"autocomplete": "new-password"})
    )
    name = forms.CharField(
        label="Sender’s name",
        required=False,
        max_length=100,
        help_text="If this is empty, reports come under their league’s name.",
    )
    authority = forms.CharField(
        label="Authority’s certificate",
        required=False,
        max_length=30_000,
        widget=forms.Textarea({"rows": 4, **_AS_TYPED}),
        help_text="Only if a test says that the authority is unknown. Paste the whole text of its file.",
    )

    def __init__(
        self, data: QueryDict | None, provider: str, chosen: SiteSettings, *, has_password: bool
    ) -> None:
        is_same = chosen.mail_provider == provider or (
            not chosen.mail_provider and PROVIDERS[provider].host in (chosen.mail_host, "")
        )
        stored = {name: getattr(chosen, f"mail_{name}", None) for name in self.base_fields}
        super().__init__(data, initial=stored if is_same and chosen.mail_host else {"name": chosen.mail_name})
        self._key, self._provider = provider, PROVIDERS[provider]
        if self.initial.get("port") == _USUAL_PORTS[chosen.mail_security]:
            del self.initial["port"]  # So that it follows a change of security.
        password, is_kept = self.fields["password"], has_password and is_same
        password.label = self._provider.password_label
        password.help_text = (
            "One is saved. Leave this empty to keep it." if is_kept else "It is never shown again."
        )
        if self._provider.host:
            password.required = not is_kept
            del self.fields["host"], self.fields["security"], self.fields["port"]
            username = self.fields["username"]
            username.label, username.help_text, username.required = "Login", "", True
        if not self._provider.has_own_username:
            del self.fields["username"]

    def main_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in ("name", "authority")]

    def clean_address(self) -> str:
        address: str = self.cleaned_data["address"]
        _plain(address)
        try:
            Address(addr_spec=address)
        except (ValueError, IndexError, MessageError) as error:
            raise forms.ValidationError("Enter a valid email address.") from error
        return address

    def clean_host(self) -> str:
        host: str = self.cleaned_data["host"].lower()
        try:
            if not _HOST.fullmatch(host):
                validate_ipv6_address(host)
        except forms.ValidationError as error:
            raise forms.ValidationError("Give only the server’s name, such as smtp.example.org.") from error
        return host

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        password = "".join(password.split()) if self._provider.spaces_are_for_show else password
        _plain(password)
        return password

    def clean_name(self) -> str:
        return one_line(self.cleaned_data["name"])

    def clean_authority(self) -> str:
        typed = self.cleaned_data["authority"]
        if "PRIVATE KEY" in typed:
            raise forms.ValidationError(
                "That holds a private key, which is secret. Paste only the certificate."
            )
        certificates = "\n".join(_CERTIFICATE.findall(typed)).replace("\r", "")
        try:
            if typed:
                ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(cadata=certificates)
        except (ssl.SSLError, ValueError) as error:
            raise forms.ValidationError(
                "That is not a certificate. Paste all of it, with its BEGIN and END lines."
            ) from error
        return certificates

    def clean(self) -> None:
        if self.errors or self._provider.host:
            return
        values = self.values()
        is_remote = values["mail_host"] not in LOOPBACK_HOSTS
        if values["mail_port"] == _USUAL_PORTS["tls"] and values["mail_security"] != _Security.TLS:
            self.add_error("security", "Port 465 needs SSL/TLS. For STARTTLS, use port 587.")
        elif values["mail_security"] == _Security.NONE and values["mail_username"] and is_remote:
            self.add_error("security", "Choose STARTTLS or SSL/TLS, or others could read the password.")

    def values(self) -> dict[str, Any]:
        """All but the password, by the names that the settings give them."""
        preset, typed = self._provider, dict(self.cleaned_data)
        has_password = bool(typed.pop("password") or preset.host)
        values = {
            "provider": self._key,
            "host": preset.host,
            "port": preset.port,
            "security": preset.security,
        }
        values |= typed | {"username": typed.get("username") or (typed["address"] if has_password else "")}
        values["port"] = values["port"] or _USUAL_PORTS[str(values["security"])]
        return {f"mail_{name}": value for name, value in values.items()}
