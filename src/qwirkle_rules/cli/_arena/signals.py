"""Stopping a run in good order when it is told to."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NoReturn


class Terminated(KeyboardInterrupt):
    """SIGTERM, which stops a run just as Ctrl-C does."""


def terminate(*_: object) -> NoReturn:
    """Handle SIGTERM once. `timeout` sends it twice, and the second would cut the tidying short."""
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    raise Terminated


@contextmanager
def handling(number: signal.Signals, handler: Any) -> Iterator[None]:
    """Give a signal another handler for a while."""
    if threading.current_thread() is not threading.main_thread():  # Only it may set a handler.
        yield
        return
    before = signal.signal(number, handler)
    try:
        yield
    finally:
        signal.signal(number, before)
