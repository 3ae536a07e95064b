"""The production web server: Granian supervising worker processes."""

import gc
import multiprocessing
import os
import sys
import threading
from collections.abc import Callable
from copy import deepcopy
from multiprocessing.process import BaseProcess
from typing import Any

from django.conf import settings
from django.urls import get_resolver
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

# Enough that readers waiting on a season's replay leave threads free for balls and polls.
_THREADS = 12
_SWITCH_SECONDS = 0.001
_SECONDS_TO_FINISH = 5


def run_server(*, address: str, port: int, workers: int) -> None:
    """Serve until Ctrl-C or SIGTERM."""
    # A forked worker would inherit this process's database connections, locks and threads.
    multiprocessing.set_start_method("spawn", force=True)
    server = Granian(
        "bowlingsite.wsgi:application",
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        websockets=False,
        workers=workers,
        blocking_threads=_THREADS,
        respawn_failed_workers=True,
        workers_kill_timeout=_SECONDS_TO_FINISH,
        log_level=LogLevels.error,
        log_dictconfig=deepcopy(settings.LOGGING),
    )
    server.serve(target_loader=_load_site, wrap_loader=False)


def _load_site() -> Callable[..., Any]:
    if supervisor := multiprocessing.parent_process():
        threading.Thread(target=_die_with, args=[supervisor], daemon=True).start()
    # A ball gives up the interpreter lock at every database call. By default, a thread that is building
    # standings would then keep it for 5 ms each time.
    sys.setswitchinterval(_SWITCH_SECONDS)
    from bowlingsite.wsgi import application

    # Load every view now, not during the first ball, and spare the collector from searching it all again.
    get_resolver().check()
    gc.freeze()
    return application


def _die_with(supervisor: BaseProcess) -> None:
    """End this worker when its supervisor ends, or it would keep the port."""
    supervisor.join()
    os._exit(1)
