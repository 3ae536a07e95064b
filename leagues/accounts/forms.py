from typing import Any

from django.contrib.auth import forms as auth_forms

_PASSWORD_HINT = "At least 8 characters, and not a common password. A few words together work well."


class NewAccountForm(auth_forms.UserCreationForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = "Letters, digits and @ . + - _, with no spaces."
        _word_passwords(self, "password1", "password2")


class NewPasswordForm(auth_forms.SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _word_passwords(self, "new_password1", "new_password2")


class ChangePasswordForm(NewPasswordForm, auth_forms.PasswordChangeForm):
    pass


def _word_passwords(form: NewAccountForm | NewPasswordForm, first: str, again: str) -> None:
    form.fields[first].help_text = _PASSWORD_HINT
    form.fields[again].label = f"{form.fields[first].label} again"
    form.fields[again].help_text = ""
