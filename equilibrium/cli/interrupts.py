"""Ctrl-C. It ends the process within a second, unless a command has asked to wind up first."""

import os
import signal
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn, Self

from equilibrium.cli.terminal import note

INTERRUPTED = 130  # the exit status
GRACE_SECONDS = 1.0

_spare_next = threading.Event()


def watch_for_interrupts() -> None:
    """End the process soon after Ctrl-C, even if a compiler or a solver never looks up."""
    listener, alarm = socket.socketpair()
    alarm.settimeout(0)  # it must never block
    signal.set_wakeup_fd(alarm.detach())
    threading.Thread(target=_watch, args=[listener], daemon=True).start()


def _watch(listener: socket.socket) -> None:
    while received := listener.recv(1):
        if signal.SIGINT not in received:
            continue
        if _spare_next.is_set():
            _spare_next.clear()
        else:
            time.sleep(GRACE_SECONDS)
            stop_now()


def stop_now() -> NoReturn:
    note("Stopped.")
    os._exit(INTERRUPTED)


class GentleStop:
    """Once it is armed, the next Ctrl-C only calls `wind_up`, and takes effect when the block ends.

    A second Ctrl-C stops the command as usual.
    """

    def __init__(self, wind_up: Callable[[], None]) -> None:
        self._wind_up = wind_up
        self._is_armed = False
        self._was_pressed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *_: object) -> None:
        self._disarm()
        _spare_next.clear()
        if self._was_pressed and error is None:
            raise KeyboardInterrupt

    def arm(self) -> None:
        if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            with suppress(ValueError):  # only the main thread hears signals
                signal.signal(signal.SIGINT, self._hear)
                self._is_armed = True
                _spare_next.set()

    def _hear(self, *_: object) -> None:
        self._disarm()
        self._was_pressed = True
        self._wind_up()

    def _disarm(self) -> None:
        if self._is_armed:
            signal.signal(signal.SIGINT, signal.default_int_handler)
            self._is_armed = False
