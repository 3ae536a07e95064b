"""The production web server: Granian supervising worker processes, each of which runs the front."""

import gc
import multiprocessing
import signal
import sys
from copy import deepcopy
from functools import partial
from typing import Any

from django.conf import settings
from django.urls import get_resolver
from django.utils.module_loading import import_string
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels

_MOST_CONNECTIONS = 10_000
_OTHER_FILES = 200
_LARGEST_HEAD = 64 << 10
_SECONDS_TO_FINISH = 5


def run_server(router: str, *, address: str, port: int, workers: int) -> None:
    """Serve until Ctrl-C or SIGTERM. `router` is the dotted path of a `Router` class."""
    # A forked worker would inherit this process's database connections, locks and threads.
    multiprocessing.set_start_method("spawn", force=True)
    server = Granian(
        router,
        address=address,
        port=port,
        interface=Interfaces.ASGI,
        # Left to tell HTTP/1 from HTTP/2, it waits for ever on a connection that says nothing.
        http=HTTPModes.http1,
        http1_settings=HTTP1Settings(max_buffer_size=_LARGEST_HEAD),
        websockets=False,
        workers=workers,
        backlog=4096,
        backpressure=_make_room_for_connections(),  # It counts idle ones too.
        respawn_failed_workers=True,
        workers_kill_timeout=_SECONDS_TO_FINISH,
        log_level=LogLevels.error,
        log_dictconfig=deepcopy(settings.LOGGING),
    )
    if sys.platform != "win32":
        # Granian takes the terminal's closing as an order to restart its workers, even under nohup.
        is_ignored = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        on_hangup = signal.SIG_IGN if is_ignored else server.signal_handler_interrupt
        server.on_startup(partial(signal.signal, signal.SIGHUP, on_hangup))
    server.serve(target_loader=partial(_load_front, router), wrap_loader=False)


def _make_room_for_connections() -> int:
    """Raise the limit on open files as far as is needed and allowed. Returns the connections that fit."""
    if sys.platform == "win32":
        return _MOST_CONNECTIONS
    import resource

    # A connection may have a temporary file too.
    wanted = 2 * _MOST_CONNECTIONS + _OTHER_FILES
    now, most = (wanted if each < 0 else each for each in resource.getrlimit(resource.RLIMIT_NOFILE))
    if now < min(wanted, most):
        now = min(wanted, most)
        resource.setrlimit(resource.RLIMIT_NOFILE, (now, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    return min(_MOST_CONNECTIONS, max(now - _OTHER_FILES, now // 2))


def _load_front(router: str) -> Any:
    # Only a worker needs these, and importing them sets Django up.
    from bowlingsite.front.apart import end_with
    from bowlingsite.front.asgi import Front

    end_with(multiprocessing.parent_process())  # Or it would keep the port.
    front = Front(import_string(router)())
    get_resolver().check()  # Load every view now, not during the first ball.
    # Balls wait while garbage is sought among the held polls. So search little and often, and seldom in full.
    gc.freeze()
    gc.set_threshold(1000, 10, 200)
    return front
