"""Tells a player when a game is practice, and why."""

from bot.game.match.kinds import LADDER, RACE
from bot.game.match.view import MatchView
from bot.game.standings.ranked import TOO_LUCKY_GUESSES, Unranked, why_practice
from bot.i18n.messages import Message, translate

_WHY = {
    Unranked.EASY_BOARD: Message(
        "Practice game: a ranked one has at least 25 cells, and ships on at most 40% of them."
    ),
    Unranked.CROWDED_BY_SPACING: Message("Practice game: kept apart, these ships have too few places to hide."),
    Unranked.BLIND: Message("This win counts as practice: firing at random does as well at least one time in twenty."),
    Unranked.GUEST: Message("A duel with a guest counts as practice."),
    Unranked.SHARED_HUNT: Message("A duel against a shared game counts as practice."),
    Unranked.BOT: Message("A duel against a bot counts as practice."),
    Unranked.HINTED: Message("With a hint, a win counts as practice."),
    Unranked.THROWN: Message("It ended so early that the win counts as practice, and earns no rating."),
    Unranked.TOO_LUCKY: Message(
        "A result of {guesses} or fewer is too lucky for a place: honest play gets it less than once in 1,000 games.",
        guesses=TOO_LUCKY_GUESSES,
    ),
}


def practice_note(reason: Unranked) -> str:
    return translate(_WHY[reason])


def practice_notes(view: MatchView) -> list[str]:
    """Before the first shot, and under a win."""
    is_won = view.winner is not None and view.seats[view.winner].person is not None
    is_new = not view.recent and not view.status.is_over
    reason = why_practice(view) if (is_won or is_new) and view.kind not in (RACE, LADDER) else None
    return [practice_note(reason)] if reason else []
