"""What an admin asks for, and its limits."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum

from bot.game.board.rules import STANDARD, Rules
from bot.game.errors import IncorrectInput
from bot.game.match.hunts import check_rules
from bot.game.match.states import Pace
from bot.game.parsing.clock_text import DEFAULT_TURN_S, time_for
from bot.game.parsing.names import tidy_name
from bot.game.parsing.time_text import FURTHEST_S, When
from bot.game.parsing.zone_text import zone_named
from bot.game.tournaments.repeating import Every, Repeat
from bot.i18n.formats import Duration
from bot.i18n.messages import Message

LONGEST_NAME = 40
BEST_OF = (1, 3, 5)
DEFAULT_BOARDS, MOST_BOARDS = 5, 20
LONGEST_WARNING_S = 2 * 86_400


class Format(StrEnum):
    KNOCKOUT = "knockout"
    RACE = "race"
    LEAGUE = "league"


MOST_PLAYERS = {Format.KNOCKOUT: 64, Format.RACE: 1000, Format.LEAGUE: 1000}
SHORTEST_S = {Format.RACE: 600, Format.LEAGUE: 3600}
USUAL_S = {Format.RACE: 86_400, Format.LEAGUE: 7 * 86_400}


@dataclass(frozen=True, slots=True)
class Plan:
    name: str
    format: Format
    rules: Rules
    starts_at: int | None = None  # Without it, an admin starts it.
    best_of: int = 1
    turn_s: int = DEFAULT_TURN_S
    boards: int = DEFAULT_BOARDS
    lasts_s: int = USUAL_S[Format.RACE]  # From the start, unless `ends_at` is fixed.
    ends_at: int | None = None
    pace: Pace = Pace.LIVE
    repeat: Repeat | None = None
    edition: int = 0  # From 1 in a series.
    role_id: int | None = None  # For its champion.
    closed: bool = False  # A race or a league that takes no more players.

    @property
    def reminder_at(self) -> int | None:
        """Of a league that has begun: when those with boards left are told, with time enough to play them."""
        if self.starts_at is None or self.ends_at is None:
            return None
        return self.ends_at - min(LONGEST_WARNING_S, (self.ends_at - self.starts_at) // 3)


def make_plan(
    name: str,
    format: Format,
    rules: Rules,
    now: int,
    *,
    start: When | None = None,
    best_of: int | None = None,
    turn_s: int | None = None,
    boards: int | None = None,
    deadline: When | None = None,
    pace: Pace | None = None,
) -> Plan:
    """An option of another format is refused, since its giver expects something that will not happen."""
    plan = Plan(_checked_name(name), format, rules, _checked_start(start, now) if start else None)
    if format is Format.KNOCKOUT:
        if deadline is not None or boards is not None:
            raise IncorrectInput(Message("`boards` and `deadline` are for a race or a league."))
        if pace is Pace.OWN:
            check_rules(rules)
        if best_of not in (None, *BEST_OF):
            raise IncorrectInput(Message("`best-of` is 1, 3 or 5."))
        pace = pace or Pace.LIVE
        return replace(plan, best_of=best_of or 1, turn_s=turn_s or time_for(pace), pace=pace)
    if best_of is not None or turn_s is not None or pace is Pace.LIVE:
        raise IncorrectInput(Message("`best-of`, `clock` and `pace` are for a knockout."))
    if boards is not None and not 1 <= boards <= MOST_BOARDS:
        raise IncorrectInput(Message("`boards` is from 1 to {most}.", most=MOST_BOARDS))
    deadline, begins = deadline or When(delay_s=USUAL_S[format]), plan.starts_at or now
    lasts_s = deadline.after(begins) - begins
    if not SHORTEST_S[format] <= lasts_s <= FURTHEST_S:
        shortest = Duration(SHORTEST_S[format])
        raise IncorrectInput(Message("`deadline` must be from {time} to 30 days after the start.", time=shortest))
    return replace(plan, boards=boards or DEFAULT_BOARDS, lasts_s=lasts_s, ends_at=deadline.at)


def repeated(plan: Plan, every: Every | None, server_zone: str | None, start: When | None = None) -> Plan:
    """`start` is the plan's, as it was given. An edition that would run into the next one ends an hour before that."""
    if every is None:
        return replace(plan, repeat=None)
    if plan.starts_at is None:
        raise IncorrectInput(Message("`repeat` needs a `start`, such as Saturday 18:00."))
    if plan.repeat:
        repeat = replace(plan.repeat, every=every, first_at=plan.repeat.due_at, empty=0)
    else:
        repeat = Repeat(every, server_zone, plan.starts_at, plan.starts_at)
    if start:
        repeat = _on_the_clock_of(start, repeat, server_zone)
    lasts_s = plan.lasts_s if every is Every.MONTHLY else min(plan.lasts_s, every.days * 86_400)
    return replace(plan, repeat=repeat, lasts_s=lasts_s, edition=plan.edition or 1)


def renamed(plan: Plan, name: str) -> Plan:
    return replace(plan, name=_checked_name(name))


def moved(plan: Plan, start: When, now: int, server_zone: str | None) -> Plan:
    """It lasts as long as before, and the rest of its series moves with it."""
    starts_at = _checked_start(start, now)
    repeat = plan.repeat and replace(plan.repeat, first_at=starts_at, due_at=starts_at)
    repeat = repeat and _on_the_clock_of(start, repeat, server_zone)
    return replace(plan, starts_at=starts_at, ends_at=plan.ends_at and starts_at + plan.lasts_s, repeat=repeat)


def weekly_league(name: str, zone: str | None, now: int) -> Plan:
    """It starts tomorrow evening, so that people have time to join."""
    today = datetime.fromtimestamp(now, zone_named(zone))
    evening = today.replace(hour=18, minute=0, second=0) + timedelta(days=1)
    start = When(at=int(evening.timestamp()), on_server_clock=True)
    return repeated(make_plan(name, Format.LEAGUE, STANDARD, now, start=start), Every.WEEKLY, zone, start)


def _on_the_clock_of(start: When, repeat: Repeat, server_zone: str | None) -> Repeat:
    """A delay or a timestamp names no clock, so the series stays in its zone."""
    if start.on_server_clock:
        return replace(repeat, zone=server_zone, on_server_clock=True)
    return replace(repeat, zone=start.zone or repeat.zone, on_server_clock=False)


def _checked_start(start: When, now: int) -> int:
    if not now < (starts_at := start.after(now)) <= now + FURTHEST_S:
        raise IncorrectInput(Message("`start` must be in the next 30 days."))
    return starts_at


def _checked_name(typed: str) -> str:
    name = tidy_name(typed)
    if not 1 <= len(name) <= LONGEST_NAME:
        raise IncorrectInput(Message("a tournament's name has 1 to {most} characters.", most=LONGEST_NAME))
    return name
