"""Scores games on a real server over HTTP, as the sheet's script does."""

import html
import http.client
import re
import secrets
from http.cookies import SimpleCookie
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit


class Reply(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    text: str


class Scorer:
    """One browser. A lost connection raises OSError or HTTPException, and the next request reconnects."""

    def __init__(self, url, timeout=70, headers=None):
        self.connection = http.client.HTTPConnection(urlsplit(url).netloc, timeout=timeout)
        self.cookies, self.headers = {}, headers or {}
        self.path = ""
        self.sheet = ""

    def request(self, path, data=None):
        headers = {"Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items())}
        headers |= self.headers
        if data is not None:
            headers |= {
                "Content-Type": "application/x-www-form-urlencoded",
                "X-CSRFToken": self.cookies["csrftoken"],
                "HX-Request": "true",
            }
        try:
            body = None if data is None else urlencode(data).encode()
            self.connection.request("GET" if data is None else "POST", path, body, headers)
            response = self.connection.getresponse()
            reply = Reply(response.status, response.headers, response.read().decode(errors="replace"))
        except (OSError, http.client.HTTPException):
            self.connection.close()
            raise
        for header in reply.headers.get_all("Set-Cookie", []):
            self.cookies |= {name: morsel.value for name, morsel in SimpleCookie(header).items()}
        return reply

    def start(self, *names):
        self.request("/")
        reply = self.request("/", {f"bowler_{number}": name for number, name in enumerate(names, 1)})
        self.path = reply.headers["Location"]
        return self.reload()

    def open_link(self, link):
        self.path = urlsplit(self.request(urlsplit(link).path).headers["Location"]).path
        return self.reload()

    def reload(self):
        self.sheet = self.request(self.path).text
        return self

    @property
    def revision(self):
        return re.search(r'data-revision="(\w+)"', self.sheet)[1]

    def scoring_link(self):
        return re.findall(r'value="(http[^"]+/link/[^"]+)"', self.request(f"{self.path}share/").text)[-1]

    def side(self, name, side=1):
        """One of the side's data attributes as last seen: head, keys, turn or latest."""
        tag = re.search(rf'<div class="side"\s+id="side-{side}"[^>]*>', self.sheet)[0]
        return html.unescape(re.search(rf'data-{name}="([^"]*)"', tag)[1])

    def entry(self, key, side=1):
        """An entry (a mark, `undo` or `next`) that `send` can repeat safely."""
        return {"id": secrets.token_hex(12), "follows": self.side("head", side), "key": key}

    def send(self, entry, side=1):
        """The status: 200 stored (now or before), 409 out of date, 422 illegal."""
        reply = self.request(f"{self.path}sides/{side}/entries/", entry)
        if reply.headers.get("Entry-Id") == entry["id"]:
            self.sheet = reply.text
        return reply.status

    def press(self, key, side=1):
        return self.send(self.entry(key, side), side)

    def correct(self, row, frame, text):
        """Rewrite a frame of the nth row, counted from 0. The status is 204 when it is stored."""
        path = re.findall(r'hx-get="([^"]+/correct/\d+/)"', self.sheet)[row] + f"?frame={frame}"
        shown = dict(re.findall(r'name="(was|player)"\s+value="([^"]*)"', self.request(path).text))
        return self.request(path, shown | {"text": text}).status

    def close(self):
        self.connection.close()
