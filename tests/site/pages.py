"""Reads a page's links and forms, and what the Content-Security-Policy would block."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urldefrag, urljoin

_LINK_ATTRIBUTES = ("href", "src", "hx-get", "data-url")


@dataclass
class Form:
    method: str
    address: str
    values: dict = field(default_factory=dict)
    """What it would send untouched."""
    kinds: dict = field(default_factory=dict)
    """Each field's input type, or its tag."""
    several: dict = field(default_factory=dict)
    """Every value of each hidden field and ticked box, as a name can have several."""
    buttons: list = field(default_factory=list)
    """The address, and the name and value, that each submits."""


class Page(HTMLParser):
    def __init__(self, address, html):
        super().__init__()
        self.address, self._links, self.script_targets, self.forms, self.inline = address, [], [], [], []
        self._form = self._select = self._textarea = None
        self._ahead = {}
        self.feed(html)

    @property
    def links(self):
        """Each as it is written, and where it leads."""
        return [(link, self._resolved(link)) for link in self._links]

    def _resolved(self, link):
        return urldefrag(urljoin(self.address, link)).url

    def handle_starttag(self, tag, attrs):
        attrs = {name: value or "" for name, value in attrs}
        if tag == "form":
            attrs.pop("hx-get", None)  # It is incomplete without the form's fields.
        self._links += [attrs[name] for name in _LINK_ATTRIBUTES if name in attrs]
        self.script_targets += [
            self._resolved(attrs[name])
            for name in ("hx-post", "data-check", "data-ajax--url")
            if name in attrs
        ]
        self.inline += [f"{name}=" for name in attrs if name == "style" or name.startswith(("on", "hx-on"))]
        if tag == "style" or (tag == "script" and "src" not in attrs and "json" not in attrs.get("type", "")):
            self.inline.append(f"<{tag}>")
        if tag == "form":
            self._form = Form(attrs.get("method", "get").upper(), self._resolved(attrs.get("action", "")))
            self.forms.append(self._form)
            for control in self._ahead.get(attrs.get("id"), []):
                self._read_control(self._form, *control)
        elif tag in ("input", "button") and "form" in attrs and "disabled" not in attrs:
            self._ahead.setdefault(attrs["form"], []).append((tag, attrs))
        elif self._form and "disabled" not in attrs:
            self._read_control(self._form, tag, attrs)

    def _read_control(self, form, tag, attrs):
        name, value = attrs.get("name"), attrs.get("value", "")
        kind = attrs.get("type", {"button": "submit", "input": "text"}.get(tag, tag))
        if kind == "submit":
            address = self._resolved(attrs["formaction"]) if "formaction" in attrs else form.address
            form.buttons.append((address, {name: value} if name else {}))
        elif tag == "option" and self._select:
            if "selected" in attrs or self._select not in form.values:
                form.values[self._select] = value
        elif name and tag in ("input", "select", "textarea"):
            form.kinds[name] = kind
            self._select = name if tag == "select" else None
            self._textarea = name if tag == "textarea" else None
            if tag != "select" and (kind not in ("checkbox", "radio") or "checked" in attrs):
                form.values[name] = attrs.get("value", "on" if kind == "checkbox" else "")
                if kind in ("hidden", "checkbox"):
                    form.several.setdefault(name, []).append(form.values[name])

    def handle_data(self, data):
        if self._textarea:
            self._form.values[self._textarea] += data.removeprefix("\n")

    def handle_endtag(self, tag):
        self._select = None if tag == "select" else self._select
        self._textarea = None
        self._form = None if tag == "form" else self._form


def is_html(response):
    return response.get("Content-Type", "").startswith("text/html")


def page_of(address, response):
    return Page(address, response.text if is_html(response) else "")
