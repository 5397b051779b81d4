"""Reads a time zone: a city in any spelling, an abbreviation such as `EST`, or an offset such as `UTC+2`."""

import re
import unicodedata
from datetime import timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale

from bot.game.errors import IncorrectInput
from bot.game.parsing.typed_text import folded
from bot.i18n.formats import Listed
from bot.i18n.languages import cached_per_language, current_language
from bot.i18n.messages import Message

OFFSET = re.compile(r"\b(?:utc|gmt) ?([-+]) ?(\d{1,2})(?::?(00|30|45))?(?![\d:])")
LARGEST_OFFSET_HOURS = 14

# People write the winter's abbreviation all year, so each stands for its region, summer time included.
_OTHER_NAMES = {
    "UTC": "utc, gmt",
    "America/New_York": "est, edt, eastern, boston, washington, miami, atlanta, philadelphia",
    "America/Chicago": "cst, cdt, central, houston, dallas, austin",
    "America/Denver": "mst, mdt, mountain",
    "America/Los_Angeles": "pst, pdt, pacific, san francisco, seattle, san diego, las vegas",
    "America/Toronto": "ottawa, quebec, montreal",
    "America/Sao_Paulo": "brt, rio de janeiro, rio, brasilia, belo horizonte",
    "Europe/London": "bst, manchester, edinburgh, birmingham",
    "Europe/Paris": "cet, cest, lyon, marseille",
    "Europe/Berlin": "mez, mesz, munich, munchen, hamburg, frankfurt, cologne, koln",
    "Europe/Zurich": "geneva, geneve, bern",
    "Europe/Madrid": "barcelona, valencia",
    "Europe/Rome": "milan, milano",
    "Europe/Athens": "eet, eest",
    "Europe/Moscow": "msk, мск, saint petersburg, st petersburg, санкт-петербург",
    "Asia/Kolkata": "ist, mumbai, delhi, new delhi, bangalore, bengaluru, chennai, hyderabad",
    "Asia/Jerusalem": "ist",
    "Asia/Shanghai": "beijing, shenzhen, guangzhou",
    "Asia/Tokyo": "jst, osaka, kyoto, 大阪",
    "Asia/Seoul": "kst",
    "Asia/Dubai": "abu dhabi",
    "Asia/Ho_Chi_Minh": "hanoi",
    "Africa/Johannesburg": "cape town",
    "Australia/Sydney": "aest, aedt",
    "Pacific/Auckland": "nzst, nzdt, wellington",
}


def zone_named(name: str | None) -> tzinfo:
    """From a name that `zones_meant` gave."""
    if offset := OFFSET.fullmatch((name or "").lower()):
        shift = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(-shift if offset[1] == "-" else shift, name or "")
    return ZoneInfo(name or "UTC")


def city_of(zone: tzinfo) -> str:
    return str(zone).rpartition("/")[2].replace("_", " ")


def zones_meant(typed: str) -> list[str]:
    wanted = _plain(typed)
    if offset := OFFSET.fullmatch(wanted):
        name = f"UTC{offset[1]}{int(offset[2]):02}:{offset[3] or '00'}"
        return [name] if int(offset[2]) <= LARGEST_OFFSET_HOURS else []
    return _zones_by_spelling().get(wanted, [])


def parse_timezone(typed: str) -> str:
    first, *others = zones_meant(typed) or [""]
    if not first:
        raise IncorrectInput(Message("I know no such time zone. Type a large city near you, such as Paris or Chicago."))
    if others:
        raise IncorrectInput(Message("that could be {readings}. Give one.", readings=Listed([first, *others], "or")))
    return first


def timezones_like(typed: str) -> list[str]:
    """Those that it names exactly, or else those with a spelling that holds it."""
    wanted = _plain(typed)
    partly = (zone for spelling, zones in _zones_by_spelling().items() if wanted in spelling for zone in zones)
    return zones_meant(typed) or list(dict.fromkeys(partly))


def unaccented(text: str) -> str:
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text)))


@cached_per_language()
def _zones_by_spelling() -> dict[str, list[str]]:
    cities = Locale.parse(current_language()).time_zones
    spellings = {_plain(zone): [zone] for zone in _places()}
    for zone in _places():
        for city in (zone.rpartition("/")[2], cities.get(zone, {}).get("city", zone)):
            spellings.setdefault(_plain(city), [zone])
    others: dict[str, list[str]] = {}
    for zone, names in _OTHER_NAMES.items():
        for name in names.split(", "):
            others.setdefault(_plain(name), []).append(zone)
    return spellings | others


@cache
def _places() -> list[str]:
    """In the likes of `Etc/GMT+3` the sign is the reverse of what anybody means."""
    places = (zone for zone in available_timezones() if "/" in zone and not zone.startswith(("Etc/", "SystemV/")))
    return ["UTC", *sorted(places)]


def _plain(name: str) -> str:
    return unaccented(folded(name.replace("_", " "))).strip("\"'`. ")
