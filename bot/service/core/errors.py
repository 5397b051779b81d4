"""Refusals that depend on what is stored rather than on the rules."""

from bot.game.errors import NextStep, Refusal
from bot.game.match.view import MatchView
from bot.i18n.messages import Message
from bot.service.core.actor import Snapshot


class NoGame(Refusal):
    pass


class TooManyGames(Refusal):
    pass


class Busy(Refusal):
    def __init__(self) -> None:
        super().__init__(Message("I am busy, try again in a moment. Nothing was applied."))


class AlreadyApplied(Refusal):
    def __init__(self) -> None:
        super().__init__(Message("That was already done."), NextStep.SHOW_BOARD)


class AlreadyPlaying(Refusal):
    def __init__(self, current: Snapshot) -> None:
        super().__init__(Message("You already have a live game in this channel."))
        self.current = current


class StaleBoard(Refusal):
    def __init__(self, current: Snapshot) -> None:
        super().__init__(Message("That board was out of date, so nothing was fired. This is the current one."))
        self.current = current


class WhichGame(Refusal):
    """Asking again with one of the `candidates`' ids settles it."""

    def __init__(self, candidates: list[MatchView]) -> None:
        super().__init__(Message("Which game is that for? More than one is waiting for you here."))
        self.candidates = candidates  # The last played comes first.
