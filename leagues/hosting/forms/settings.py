from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.core.validators import URLValidator

from leagues.core.queries.site_settings import fixed_settings
from leagues.setup.forms.leagues import time_zones
from leagues.web.submissions import EditForm

_USUAL_PORTS = {"http": 80, "https": 443}


class SiteSettingsForm(EditForm):
    public_address = forms.CharField(
        required=False,
        max_length=200,
        widget=forms.TextInput(attrs={"inputmode": "url", "autocapitalize": "none", "spellcheck": "false"}),
        help_text="Leave this empty unless the site already has an address on the internet, such as "
        "https://scores.example.org. Links in mail and QR codes then use it.",
    )
    time_zone = forms.ChoiceField(
        choices=time_zones,
        help_text="It dates casual games and times the nightly backup. Each league has its own.",
    )
    games_need_account = forms.BooleanField(
        label="Starting a casual game needs an account",
        required=False,
        help_text="Otherwise anyone who can reach the site can keep score. Leagues’ links work either way.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, variable in fixed_settings().items():
            if field := self.fields.get(name):
                field.disabled = True
                field.help_text = f"Fixed by {variable}, where the site is started."
                if name == "time_zone":  # The variable may name a zone that is not on the list.
                    field.choices = [(self.initial[name],) * 2]  # type: ignore[attr-defined]

    def clean_public_address(self) -> str:
        """As a browser writes it in an Origin header."""
        typed: str = self.cleaned_data["public_address"]
        if not typed or self.fields["public_address"].disabled:
            return typed
        if not typed.lower().startswith(("http://", "https://")):
            raise forms.ValidationError("Start the address with https:// or http://, as a browser does.")
        try:
            URLValidator()(typed)
            parts = urlsplit(typed)
            host, port = (parts.hostname or "").removesuffix(".").encode("idna").decode(), parts.port
        except (forms.ValidationError, ValueError) as error:
            raise forms.ValidationError(
                "That is not an address such as https://scores.example.org"
            ) from error
        address = f"{parts.scheme}://{f'[{host}]' if ':' in host else host}"
        address += f":{port}" if port and port != _USUAL_PORTS[parts.scheme] else ""
        if parts.path.strip("/") or parts.query or parts.fragment or parts.username or len(address) > 300:
            raise forms.ValidationError(f"Give only the start of the address: {address}")
        return address
