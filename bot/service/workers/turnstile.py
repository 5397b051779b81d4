"""Spaces out costly requests, so that everybody else's get in between."""

import asyncio


class Turnstile:
    def __init__(self) -> None:
        self._opens_at = 0.0

    async def enter(self, gap_s: float) -> None:
        """The next in line passes `gap_s` after this one. A lone request never waits."""
        now = asyncio.get_running_loop().time()
        turn_at = max(now, self._opens_at)
        self._opens_at = turn_at + gap_s
        if turn_at > now:
            await asyncio.sleep(turn_at - now)
