"""When a server hears of each day's puzzle. Puzzles follow UTC days, and a recap the server's own clock."""

from datetime import UTC, datetime, time, timedelta, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.game.errors import IncorrectInput
from bot.i18n.messages import Message
from bot.service.core.periods import DAY_S
from bot.service.servers.settings import ServerSettings

LATEST_S = DAY_S - 60  # When clocks go back, two days could otherwise share one hour, and the first be lost.


def recap_due_at(settings: ServerSettings, day: int) -> int:
    """The server's first `hour` once `day` is over."""
    ended_at = (day + 1) * DAY_S
    if settings.hour is None:
        return ended_at
    zone: tzinfo = ZoneInfo(settings.timezone) if settings.timezone else UTC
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


def parse_timezone(typed: str) -> str:
    """A zone's name, or its city alone, in any case."""
    wanted = _plain(typed)
    by_name = [zone for zone in _zones() if _plain(zone) == wanted]
    by_city = [zone for zone in _zones() if _plain(zone).endswith(f"/{wanted}")]
    if not (found := by_name + by_city):
        raise IncorrectInput(Message("I know no such time zone. Type a large city near you, such as Paris or Chicago."))
    return found[0]


def timezones_like(typed: str) -> list[str]:
    return [zone for zone in _zones() if _plain(typed) in _plain(zone)]


@cache
def _zones() -> list[str]:
    """Places only. In the likes of `Etc/GMT+3` the sign is the reverse of what anybody means."""
    places = (zone for zone in available_timezones() if "/" in zone and not zone.startswith(("Etc/", "SystemV/")))
    return ["UTC", *sorted(places)]


def _plain(name: str) -> str:
    return " ".join(name.lower().replace("_", " ").split()).strip("\"'`.")
