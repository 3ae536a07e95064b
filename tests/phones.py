"""Requests to a real server that are sent now, and whose replies are read later or never."""

import socket
from http.client import HTTPResponse
from urllib.parse import urlencode

from bowlingsite.network import LOOPBACK
from tests.scorer import Reply


def begin(port, text=""):
    connection = socket.create_connection((LOOPBACK, port), timeout=70)
    connection.sendall(text.encode())
    return connection


def request(port, scorer, path, data=None, **headers):
    body = urlencode(data or {})
    headers |= {"Host": LOOPBACK, "Cookie": "; ".join(map("=".join, scorer.cookies.items()))}
    if data:
        headers |= {"Content-Type": "application/x-www-form-urlencoded", "Content-Length": len(body)}
        headers |= {"X-CSRFToken": scorer.cookies["csrftoken"], "HX-Request": "true"}
    lines = [f"{'POST' if data else 'GET'} {path} HTTP/1.1", *(f"{k}: {v}" for k, v in headers.items())]
    return begin(port, "\r\n".join([*lines, "", body]))


def held_poll(port, scorer):
    """A poll for the next change to the sheet that `scorer` shows."""
    return request(port, scorer, f"{scorer.path}live/?mode=watch&seen={scorer.revision}", Prefer="wait=20")


def stalled_upload(port):
    return begin(port, f"POST / HTTP/1.1\r\nHost: {LOOPBACK}\r\nContent-Length: 90000\r\n\r\n{'x' * 30_000}")


def has_reply(connection):
    connection.setblocking(False)
    try:
        connection.recv(1, socket.MSG_PEEK)
    except BlockingIOError:
        return False
    finally:
        connection.settimeout(70)
    return True


def reply_to(connection):
    with connection, HTTPResponse(connection) as response:
        response.begin()
        return Reply(response.status, response.headers, response.read().decode())
