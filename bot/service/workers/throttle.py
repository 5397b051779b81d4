"""Spaces out costly requests, so that everybody else's get in between."""

import asyncio


class Throttle:
    def __init__(self) -> None:
        self._opens_at = 0.0
        self._waiting = 0

    async def enter(self, gap_s: float) -> None:
        """The next in line passes `gap_s` after this one. A lone request never waits."""
        now = asyncio.get_running_loop().time()
        longest_s = gap_s * (self._waiting + 1)  # Also where the clock jumps, as a simulated one does.
        wait_s = max(0, min(self._opens_at - now, longest_s))
        self._opens_at = now + wait_s + gap_s
        if wait_s:
            self._waiting += 1
            try:
                await asyncio.sleep(wait_s)
            finally:
                self._waiting -= 1
