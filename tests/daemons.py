"""Other people's servers, run on loopback for the length of a test."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest

from bowlingsite.network import is_listening
from tests.server import wait_until


def program(name):
    return shutil.which(name, path=f"{os.environ['PATH']}:/usr/sbin") or pytest.skip(f"Install {name}.")


@contextmanager
def running(*command, port, **options):
    process = subprocess.Popen(command, stdin=subprocess.DEVNULL, **options)
    try:
        wait_until(lambda: is_listening(port) or process.poll() is not None)
        assert process.poll() is None
        yield
    finally:
        process.terminate()
        process.wait(30)


def make_certificate(folder, names="IP:127.0.0.1,DNS:localhost"):
    """Writes cert.pem and key.pem."""
    options = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test"
    options += f" -addext subjectAltName={names} -keyout key.pem -out cert.pem"
    subprocess.run([program("openssl"), *options.split()], cwd=folder, check=True, capture_output=True)
