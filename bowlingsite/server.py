"""The production web server: Granian supervising worker processes, each of which runs the front."""

import gc
import multiprocessing
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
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

from bowlingsite import network, phones
from bowlingsite.phones import Listening, Reach

_MOST_CONNECTIONS = 10_000
_OTHER_FILES = 200
_LARGEST_HEAD = 64 << 10
_SECONDS_TO_FINISH = 5
_SECONDS_BETWEEN_LOOKS = 0.1
# Long enough for whoever changed the choice to be shown the page that waits for it.
_SECONDS_BEFORE_CHANGING = 2


class Server:
    """Runs Granian, and runs it again at another address whenever phones are let in or shut out."""

    def __init__(self, router: str, *, port: int, workers: int, lan: bool) -> None:
        """`router` is the dotted path of a `Router` class."""
        self._router, self._port, self._workers, self._lan = router, port, workers, lan
        self._is_asked_to_stop = False
        self._suited_at = 0.0
        # Off Linux, freeing one would close its socket's number again, and by then that is another file's.
        self._runs: list[_Granian] = []

    def run(self, announce: Callable[[Listening], None]) -> None:
        """Serve until Ctrl-C or SIGTERM. `announce` is called just before each start."""
        # A forked worker would inherit this process's database connections, locks and threads.
        multiprocessing.set_start_method("spawn", force=True)
        while not self._is_asked_to_stop:
            listening = self._wanted()
            try:
                network.try_port(listening.address, self._port)
                announce(listening)
                self._serve(listening)
            except (OSError, RuntimeError) as error:  # Granian raises the second if it cannot bind.
                if listening.reach is not Reach.PHONES:
                    raise
                phones.choose(let_in=False, fault=network.port_fault(self._port, error))

    def _wanted(self) -> Listening:
        return Listening(Reach.FIXED if self._lan else phones.chosen_reach(), self._port)

    def _ask_to_stop(self, *_: object) -> None:
        self._is_asked_to_stop = True

    def _should_end(self, listening: Listening) -> bool:
        with suppress(OSError):  # Windows cannot read the choice while it is being replaced.
            if self._wanted() != listening:
                is_due = time.monotonic() - self._suited_at > _SECONDS_BEFORE_CHANGING
                return is_due or self._is_asked_to_stop
        self._suited_at = time.monotonic()
        return self._is_asked_to_stop

    def _serve(self, listening: Listening) -> None:
        listening.tell_workers()
        server = _Granian(
            self._router,
            address=listening.address,
            port=listening.port,
            interface=Interfaces.ASGI,
            # Left to tell HTTP/1 from HTTP/2, it waits for ever on a connection that says nothing.
            http=HTTPModes.http1,
            http1_settings=HTTP1Settings(max_buffer_size=_LARGEST_HEAD),
            websockets=False,
            workers=self._workers,
            backlog=4096,
            backpressure=_make_room_for_connections(),  # It counts idle ones too.
            respawn_failed_workers=True,
            workers_kill_timeout=1,  # They have had their time to finish by then.
            log_level=LogLevels.error,
            log_dictconfig=deepcopy(settings.LOGGING),
        )
        self._runs.append(server)
        self._suited_at = time.monotonic()
        server.signal_handler_interrupt = self._ask_to_stop
        if sys.platform != "win32":
            # Granian takes the terminal's closing as an order to restart its workers, even under nohup.
            is_ignored = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
            on_hangup = signal.SIG_IGN if is_ignored else self._ask_to_stop
            server.on_startup(partial(signal.signal, signal.SIGHUP, on_hangup))
        server.serve_until(partial(self._should_end, listening))


class _Alarm(threading.Event):
    """Looks about it while it waits. On Windows, an endless wait would not even hear Ctrl-C."""

    def __init__(self, look: Callable[[], None]) -> None:
        super().__init__()
        self._look = look

    def wait(self, timeout: float | None = None) -> bool:
        while not self.is_set():
            super().wait(_SECONDS_BETWEEN_LOOKS)
            self._look()
        return True


class _Granian(Granian):  # type: ignore[misc,valid-type]
    """One run, which ends in the same way on every system."""

    def serve_until(self, should_end: Callable[[], bool]) -> None:
        def look() -> None:
            if should_end():
                self.interrupt_signal = True
                self.main_loop_interrupt.set()

        self.main_loop_interrupt = _Alarm(look)
        theirs, self._while_wanted = multiprocessing.Pipe(duplex=False)
        try:
            self.serve(target_loader=partial(_load_front, self.target, theirs), wrap_loader=False)
        except SystemExit:
            # Ctrl-C reaches the workers too, and Granian counts one that stops before it does as a failure.
            if not self.interrupt_signal:
                raise

    def shutdown(self, exit_code: int = 0) -> None:
        """Let the workers answer what they have. On Windows, Granian would kill them outright."""
        for worker in self.wrks:
            worker.interrupt_by_parent = True
        self._while_wanted.close()
        deadline = time.monotonic() + _SECONDS_TO_FINISH
        for worker in self.wrks:
            worker.join(max(0, deadline - time.monotonic()))
        super().shutdown(exit_code)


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


def _stop_once_closed(pipe: Any) -> None:
    with suppress(EOFError, OSError):
        pipe.recv()
    signal.raise_signal(signal.SIGTERM)


def _load_front(router: str, while_wanted: Any) -> Any:
    # Only a worker needs these, and importing them sets Django up.
    from bowlingsite.front.apart import end_with
    from bowlingsite.front.asgi import Front

    end_with(multiprocessing.parent_process())  # Or it would keep the port.
    threading.Thread(target=_stop_once_closed, args=[while_wanted], daemon=True).start()
    front = Front(import_string(router)())
    get_resolver().check()  # Load every view now, not during the first ball.
    # Balls wait while garbage is sought among the held polls. So search little and often, and seldom in full.
    gc.freeze()
    gc.set_threshold(1000, 10, 200)
    return front
