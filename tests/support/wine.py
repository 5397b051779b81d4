"""Wine stands in for Windows in CI. Here is where it differs. `.ci/windows` also loads this into every process."""

import sys

# Tests that Wine cannot run, by name. Each runs on Windows itself.
BEYOND_WINE = {
    "test_a_worker_runs_at_low_priority": "Wine ignores the priority that a process is started with",
}
LONGEST_SLEEP_S = 0.05


def is_wine():
    if sys.platform != "win32":
        return False
    import ctypes

    return hasattr(ctypes.windll.ntdll, "wine_get_version")


def keep_event_loops_awake():
    """A thread wakes an event loop by sending it a byte, which Wine refuses while another thread is sending one.

    asyncio takes the refusal for a full buffer, and the loop would sleep for ever.
    """
    from asyncio.windows_events import IocpProactor

    select = IocpProactor.select

    def select_briefly(proactor, timeout=None):
        return select(proactor, LONGEST_SLEEP_S if timeout is None else min(timeout, LONGEST_SLEEP_S))

    IocpProactor.select = select_briefly


if is_wine():
    keep_event_loops_awake()
