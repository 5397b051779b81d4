"""The daily puzzle's result, and a version of it that is safe to show to those who have yet to play."""

from datetime import UTC, datetime

from bot.game.view import History, MatchView
from bot.render.words import count, guesses
from bot.service.daily import DailyResult
from bot.service.periods import DAY_S

SHOTS_PER_EMOJI = 5


def puzzle_name(view: MatchView) -> str:
    return f"Daily puzzle {datetime.fromtimestamp((view.day or 0) * DAY_S, UTC):%Y-%m-%d}"


def daily_summary(view: MatchView, result: DailyResult) -> str:
    if view.winner != view.seat:
        return f"{puzzle_name(view)}: not solved. Par was {result.par}."
    shots = view.target.chart.fired.bit_count()
    margin = (
        f"{abs(shots - result.par)} {'over' if shots > result.par else 'under'} par" if shots != result.par else "par"
    )
    place = f" Place {result.place} in the server." if result.place else ""
    return (
        f"{puzzle_name(view)}: {guesses(shots)}, {margin} ({result.par}). Streak: {count(result.streak, 'day')}.{place}"
    )


def emoji_line(history: History) -> str:
    """What happened when, and never where: each emoji is the best of five shots. The shapes differ, not just hues."""
    shots = [shot for volley in history.volleys for shot in volley]
    runs = (shots[first : first + SHOTS_PER_EMOJI] for first in range(0, len(shots), SHOTS_PER_EMOJI))
    return "".join(
        "🚢" if any(shot.sank for shot in run) else "💥" if any(shot.ship is not None for shot in run) else "🌊"
        for run in runs
    )
