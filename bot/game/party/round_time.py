"""The time for one round."""

from bot.game.errors import IncorrectInput, Unreadable
from bot.game.parsing.clock_text import read_duration
from bot.i18n.messages import Message

SHORTEST_ROUND_S, DEFAULT_ROUND_S, LONGEST_ROUND_S = 15, 30, 86_400
USUAL_ROUNDS_S = (DEFAULT_ROUND_S, 15, 60, 300, 3600, 8 * 3600, LONGEST_ROUND_S)
SLOW_ROUND_S = 120  # From here on, players are not expected to keep looking.

BRISK_ROUND_S = 30  # Up to here, a round has a last call. Whoever chose longer ones wants the time.
LAST_CALL_S = 5
SHORTEST_CALLED_ROUND_S = 10  # So that a few instant picks cannot shut out those who read the last round's news.


def parse_round_time(text: str) -> int:
    """A bare number is seconds."""
    seconds = read_duration(f"{text}s" if text.strip().isdecimal() else text)
    if seconds is None:
        raise Unreadable(Message("`round` is a time, such as `30s`, `5m` or `1d`."))
    check_round_time(seconds)
    return seconds


def check_round_time(seconds: int) -> None:
    if not SHORTEST_ROUND_S <= seconds <= LONGEST_ROUND_S:
        raise IncorrectInput(Message("a round lasts from 15 seconds to a day."))
