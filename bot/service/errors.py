"""Refusals that depend on what is stored rather than on the rules."""

from bot.game.errors import Refusal
from bot.service.actor import Snapshot
from db.errors import StorageError

__all__ = ["AlreadyApplied", "AlreadyPlaying", "Busy", "NoGame", "StaleBoard", "StorageError", "TooManyGames"]


class NoGame(Refusal):
    pass


class TooManyGames(Refusal):
    pass


class Busy(Refusal):
    def __init__(self) -> None:
        super().__init__("I am busy, try again in a moment. Nothing was applied.")


class AlreadyApplied(Refusal):
    def __init__(self) -> None:
        super().__init__("That was already done. `/board` shows where you stand.")


class AlreadyPlaying(Refusal):
    def __init__(self, current: Snapshot) -> None:
        super().__init__("You already have a live game in this channel.")
        self.current = current


class StaleBoard(Refusal):
    def __init__(self, current: Snapshot) -> None:
        super().__init__("That board was out of date, so nothing was fired. This is the current one.")
        self.current = current
