from django import forms

from leagues.setup.forms.leagues import time_zones


class TimeZoneForm(forms.Form):
    time_zone = forms.ChoiceField(
        choices=lambda: [("", "Choose…"), *time_zones()],
        help_text="Zones are named after a large city, such as America/Chicago for US Central time.",
    )
