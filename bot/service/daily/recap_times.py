"""When a server hears of each day's puzzle. Puzzles follow UTC days, and a recap the server's own clock."""

from datetime import datetime, time, timedelta

from bot.game.parsing.zone_text import zone_named
from bot.service.core.periods import DAY_S
from bot.service.servers.settings import ServerSettings

LATEST_S = DAY_S - 60  # When clocks go back, two days could otherwise share one hour, and the first be lost.


def recap_due_at(settings: ServerSettings, day: int) -> int:
    """The server's first `hour` once `day` is over."""
    ended_at = (day + 1) * DAY_S
    if settings.hour is None:
        return ended_at
    zone = zone_named(settings.timezone)
    local_date = datetime.fromtimestamp(ended_at, zone).date()
    hours = (datetime.combine(local_date + timedelta(days), time(settings.hour), zone) for days in (0, 1))
    due_at = next(int(hour.timestamp()) for hour in hours if hour.timestamp() >= ended_at)
    return min(due_at, ended_at + LATEST_S)


def latest_day_due(settings: ServerSettings, now: int) -> int:
    yesterday = now // DAY_S - 1
    return yesterday if recap_due_at(settings, yesterday) <= now else yesterday - 1


def next_recap_at(settings: ServerSettings, now: int) -> int | None:
    if settings.channel_id is None or not settings.recap:
        return None
    return recap_due_at(settings, latest_day_due(settings, now) + 1)
