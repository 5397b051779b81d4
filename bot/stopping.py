"""Every way in which a host says stop: Ctrl+C, a supervisor's signal, or closing the window."""

import asyncio
import signal
import sys
import time
from collections.abc import Callable

PATIENCE_S = 8
WINDOWS_ALLOWS_S = 5  # After its window is closed, a program is killed this much later.
HURRIED_PATIENCE_S = 2  # Leaves time to close the site and the database.


def stop_request() -> asyncio.Future[float]:
    """Done once the host says stop. Its result is how many seconds the moves in flight may still take."""
    loop = asyncio.get_running_loop()
    request: asyncio.Future[float] = loop.create_future()

    def stop(patience_s: float) -> None:
        if not request.done():
            request.set_result(patience_s)

    _listen(loop, stop)
    return request


if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    CTRL_CLOSE_EVENT, CTRL_SHUTDOWN_EVENT = 2, 6
    _Handler = ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.DWORD)
    _handlers: list[object] = []  # Never removed: Windows would wait for the one that is running.

    def _listen(loop: asyncio.AbstractEventLoop, stop: Callable[[float], None]) -> None:
        """Python's `signal` is no use for a closed window: Windows kills the program as soon as a handler returns."""

        def handle(event: int) -> bool:
            """Runs on a thread of its own. False passes the event on."""
            if loop.is_closed():
                return False
            if event in (signal.CTRL_C_EVENT, signal.CTRL_BREAK_EVENT):
                loop.call_soon_threadsafe(stop, PATIENCE_S)
                return True
            if event in (CTRL_CLOSE_EVENT, CTRL_SHUTDOWN_EVENT):
                loop.call_soon_threadsafe(stop, HURRIED_PATIENCE_S)
                time.sleep(WINDOWS_ALLOWS_S)  # The program ends meanwhile.
                return True
            return False

        handler = _Handler(handle)
        _handlers.append(handler)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)

else:

    def _listen(loop: asyncio.AbstractEventLoop, stop: Callable[[float], None]) -> None:
        loop.add_signal_handler(signal.SIGINT, stop, PATIENCE_S)
        loop.add_signal_handler(signal.SIGTERM, stop, PATIENCE_S)
        if signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:  # Under nohup, it is meant to outlive its window.
            loop.add_signal_handler(signal.SIGHUP, stop, PATIENCE_S)
