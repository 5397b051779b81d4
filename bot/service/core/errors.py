"""Refusals that depend on what is stored rather than on the rules."""

from bot.game.errors import NextStep, Refusal
from bot.i18n.messages import Message
from bot.service.core.actor import Snapshot
from db.play.records import Playable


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
    """Asking again with a game's id settles it."""

    def __init__(self) -> None:
        super().__init__(Message("Which game is that for? More than one is waiting for you here."))


class NotAGame(Refusal):
    """A typed command is for something else on screen, which the front end knows how to reach."""

    def __init__(self, playable: Playable, *, is_certain: bool) -> None:
        super().__init__(Message("You have no live game in this channel."))
        self.playable, self.is_certain = playable, is_certain
