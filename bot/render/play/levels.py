"""The computer's levels, for whoever has to choose one."""

from bot.game.board.rules import COMPUTERS, Opponent
from bot.i18n.messages import Message, pgettext, translate

LEVELS = (*COMPUTERS, Opponent.SOLO)
_TACTICS = {
    Opponent.EASY: Message("The computer fires at random."),
    Opponent.NORMAL: Message("The computer follows up its hits."),
    Opponent.HARD: Message("The computer searches in a pattern."),
    Opponent.EXPERT: Message("The computer learns your habits."),
    Opponent.SOLO: Message("Nobody fires back."),
}


def level_name(level: Opponent) -> str:
    return {
        # Translators: five buttons that share one line of a phone.
        Opponent.EASY: pgettext("level", "Easy"),
        Opponent.NORMAL: pgettext("level", "Normal"),
        Opponent.HARD: pgettext("level", "Hard"),
        Opponent.EXPERT: pgettext("level", "Expert"),
        Opponent.SOLO: pgettext("level", "Solo"),
    }[level]


def tactic_of(level: Opponent) -> str:
    return translate(_TACTICS[level])
