"""The one place that puts an error into words for a player."""

import logging

from bot.chat.core.context import Handled
from bot.chat.core.screen import Row, Screen
from bot.chat.core.set_up import play_now_button
from bot.game.errors import NextStep, Refusal
from bot.i18n.messages import Message, translate
from bot.service.core.errors import Busy
from db.core.errors import StorageError

STORAGE_TROUBLE = Message(
    "I cannot reach my saved games just now. Try again in a moment: `/board` shows where you stand."
)
UNSENT = Message("I could not send my reply. Nothing is lost: `/board` shows where you stand.")
OWN_FAULT = Message("Something went wrong on my side. Your game is safe: `/board` shows where you stand.")
_NEXT_STEPS = {
    NextStep.START_GAME: Message("Start a game with `/start`."),
    NextStep.START_DUEL: Message("Challenge someone with `/duel`."),
    NextStep.START_PARTY: Message("Begin a new one with `/party`."),
    NextStep.START_OR_FETCH_GAME: Message("Start one with `/start`, or bring one here with `/games`."),
    NextStep.LIST_GAMES: Message("Finish or withdraw one first: see `/games`."),
    NextStep.SHOW_BOARD: Message("`/board` shows where you stand."),
    NextStep.REVIEW_LATER: Message("`/review` coaches you once it is over."),
}

log = logging.getLogger(__name__)


def failure_screen(name: str, error: Exception) -> Screen:
    next_step = error.next_step if isinstance(error, Refusal) else None
    is_without_game = next_step in (NextStep.START_GAME, NextStep.START_OR_FETCH_GAME)
    rows: list[Row] = [[play_now_button()]] if is_without_game else []
    return Screen([explain(name, error)], rows)


def explain(name: str, error: Exception) -> str:
    """The player's sentence. Anything but a refusal also gives the host a log line."""
    if isinstance(error, Refusal):
        return refusal_text(error)
    if isinstance(error, StorageError):
        log.error("%s failed: %s", name, error)
        return translate(STORAGE_TROUBLE)
    log.error("%s failed", name, exc_info=error)
    return translate(OWN_FAULT)


def refusal_text(refusal: Refusal) -> str:
    next_step = [_NEXT_STEPS[refusal.next_step]] if refusal.next_step else []
    return " ".join(map(translate, [refusal.message, *next_step]))


def outcome_of(error: Exception) -> Handled:
    if isinstance(error, Busy):
        return Handled.BUSY
    return Handled.REFUSED if isinstance(error, Refusal) else Handled.FAILED
