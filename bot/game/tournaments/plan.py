"""What an admin asks for, and its limits."""

from dataclasses import dataclass
from enum import StrEnum

from bot.game.board.rules import Rules
from bot.game.errors import IncorrectInput
from bot.game.parsing.clock_text import DEFAULT_TURN_S
from bot.game.parsing.names import tidy_name
from bot.game.parsing.time_text import FURTHEST_S, When
from bot.i18n.messages import Message

LONGEST_NAME = 40
BEST_OF = (1, 3, 5)
DEFAULT_BOARDS, MOST_BOARDS = 5, 20
SHORTEST_RACE_S, DEFAULT_RACE_S = 600, 86_400


class Format(StrEnum):
    KNOCKOUT = "knockout"
    RACE = "race"


MOST_PLAYERS = {Format.KNOCKOUT: 64, Format.RACE: 1000}


@dataclass(frozen=True, slots=True)
class Plan:
    name: str
    format: Format
    rules: Rules
    starts_at: int | None = None  # Without it, an admin starts it.
    best_of: int = 1
    turn_s: int = DEFAULT_TURN_S
    boards: int = DEFAULT_BOARDS
    lasts_s: int = DEFAULT_RACE_S  # From the start, unless `ends_at` is fixed.
    ends_at: int | None = None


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
) -> Plan:
    """An option of the other format is refused, since its giver expects something that will not happen."""
    name, starts_at = _tidy_name(name), start.after(now) if start else None
    if starts_at is not None and not now < starts_at <= now + FURTHEST_S:
        raise IncorrectInput(Message("`start` must be in the next 30 days."))
    if format is Format.KNOCKOUT:
        if boards is not None or deadline is not None:
            raise IncorrectInput(Message("`boards` and `deadline` are for a race."))
        if best_of not in (None, *BEST_OF):
            raise IncorrectInput(Message("`best-of` is 1, 3 or 5."))
        return Plan(name, format, rules, starts_at, best_of or 1, turn_s or DEFAULT_TURN_S)
    if best_of is not None or turn_s is not None:
        raise IncorrectInput(Message("`best-of` and `clock` are for a knockout."))
    if boards is not None and not 1 <= boards <= MOST_BOARDS:
        raise IncorrectInput(Message("a race has 1 to {most} boards.", most=MOST_BOARDS))
    deadline, begins = deadline or When(delay_s=DEFAULT_RACE_S), starts_at or now
    lasts_s = deadline.after(begins) - begins
    if not SHORTEST_RACE_S <= lasts_s <= FURTHEST_S:
        raise IncorrectInput(Message("`deadline` must be from 10 minutes to 30 days after the start."))
    return Plan(name, format, rules, starts_at, boards=boards or DEFAULT_BOARDS, lasts_s=lasts_s, ends_at=deadline.at)


def _tidy_name(typed: str) -> str:
    name = tidy_name(typed)
    if not 1 <= len(name) <= LONGEST_NAME:
        raise IncorrectInput(Message("a tournament's name has 1 to {most} characters.", most=LONGEST_NAME))
    return name
