"""The ways in which the game says no. Nothing has changed, and `str()` says why in English."""

from enum import Enum, auto
from typing import TypeVar

from bot.i18n.messages import Message, Translatable


class NextStep(Enum):
    """What would help. Each front end words it for itself, as a command, a button or a typed word."""

    START_GAME = auto()
    START_DUEL = auto()
    START_PARTY = auto()
    START_OR_FETCH_GAME = auto()
    LIST_GAMES = auto()
    SHOW_BOARD = auto()
    REVIEW_LATER = auto()


Value = TypeVar("Value")


class Refusal(Exception):
    """A request that costs nothing and changes nothing."""

    def __init__(self, message: str | Translatable = "", next_step: NextStep | None = None) -> None:
        super().__init__(message)
        self.message, self.next_step = message, next_step

    def __reduce__(self) -> tuple[object, ...]:
        """Subclasses build their own message, so a copy from a worker process must not run their `__init__`."""
        return type(self).__new__, (type(self), *self.args), self.__dict__


class IncorrectInput(Refusal):
    def __init__(self, cause: str | Translatable, next_step: NextStep | None = None) -> None:
        super().__init__(Message("Incorrect input: {cause}", cause=cause), next_step)
        self.reason = cause
        self.cause = str(cause)


class Unreadable(IncorrectInput):
    """The text does not name what was asked for."""


class OffBoard(IncorrectInput):
    """The text names a cell that this board lacks."""


class AlreadyTried(Refusal):
    """The cell holds no secret any more."""


class FleetDoesNotFit(IncorrectInput):
    """No layout exists."""


class PlacementGaveUp(Refusal):
    """The bounded search neither found a layout nor ruled one out."""


class NotNow(Refusal):
    """The action belongs to another turn, phase or player."""


def known(value: Value | None) -> Value:
    """For a value that is None only in a state which the caller has ruled out, such as a finished game's end."""
    if value is None:
        raise ValueError("A value that must be known here is missing.")
    return value
