import os
import re
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from django import forms

# Windows puts a mark of direction before a path that is copied from a file's properties.
_AROUND_A_PATH = " \t\"'“”‘’\u202a\u202c"


class SecondFolderForm(forms.Form):
    folder = forms.CharField(
        max_length=1000,
        help_text="Paste the whole path of a folder on the computer that runs this site.",
        widget=forms.TextInput(attrs={"spellcheck": "false", "autocapitalize": "off"}),
        error_messages={"required": "Paste a folder’s path."},
    )

    def clean_folder(self) -> Path:
        text = self.cleaned_data["folder"].strip(_AROUND_A_PATH)
        if text.startswith("file:///"):
            text = url2pathname(urlsplit(text).path)
        if os.name != "nt" and not os.path.isdir(text):
            text = re.sub(r"\\(\W)", r"\1", text)  # As a Mac's Terminal writes "My\ Drive".
        if re.fullmatch("[A-Za-z]:", text):
            text += os.sep
        folder = Path(os.path.expanduser(os.path.expandvars(text)))
        if not folder.is_absolute():
            example = r"E:\Backups" if os.name == "nt" else "/Volumes/USB or ~/Dropbox"
            raise forms.ValidationError(
                f"That is not the whole path of a folder here. One looks like {example}."
            )
        return folder


class RestoreForm(forms.Form):
    backup = forms.FileField(
        label="Backup file",
        widget=forms.FileInput(attrs={"accept": ".zip"}),
        error_messages={"required": "Choose the backup’s .zip file.", "empty": "That file is empty."},
    )
