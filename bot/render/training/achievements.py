"""Achievements in words."""

from collections.abc import Sequence

from bot.game.training import achievements as feats
from bot.game.training.achievements import Achievement
from bot.i18n.formats import listed
from bot.i18n.messages import Message, _, ngettext, translate
from bot.service.training.achievements import Trophies

SUGGESTED = 2

# Translators: the names of achievements. Any short name in the same spirit will do.
_NAMES = {
    Achievement.FIRST_WIN: Message("Maiden Voyage"),
    Achievement.BEAT_EASY: Message("Deckhand"),
    Achievement.BEAT_NORMAL: Message("Lieutenant"),
    Achievement.BEAT_HARD: Message("Captain"),
    Achievement.BEAT_EXPERT: Message("Admiral"),
    Achievement.DUEL_WON: Message("Duellist"),
    Achievement.SHARPSHOOTER: Message("Sharpshooter"),
    Achievement.DEADEYE: Message("Deadeye"),
    Achievement.NO_SHIP_LOST: Message("Unsinkable"),
    Achievement.CLOSE_CALL: Message("Close Call"),
    Achievement.UNDER_PAR: Message("Under Par"),
    Achievement.DAILY_WEEK: Message("A Week at Sea"),
    Achievement.DAILY_MONTH: Message("A Month at Sea"),
    Achievement.PUZZLER: Message("Navigator"),
    Achievement.PUZZLE_STREAK: Message("Dead Reckoning"),
    Achievement.TITLE: Message("Champion"),
}
_GOALS = {
    Achievement.FIRST_WIN: Message("Sink a whole fleet."),
    Achievement.BEAT_EASY: Message("Beat the easy computer."),
    Achievement.BEAT_NORMAL: Message("Beat the normal computer."),
    Achievement.BEAT_HARD: Message("Beat the hard computer."),
    Achievement.BEAT_EXPERT: Message("Beat the expert computer."),
    Achievement.DUEL_WON: Message("Sink the whole fleet in a duel."),
    Achievement.NO_SHIP_LOST: Message("Win without losing a ship."),
    Achievement.CLOSE_CALL: Message("Win when one more hit would have sunk your fleet."),
    Achievement.UNDER_PAR: Message("Solve a daily board in fewer guesses than par."),
    Achievement.PUZZLER: Message("Solve {number} rated puzzles.", number=feats.PUZZLES_SOLVED),
    Achievement.PUZZLE_STREAK: Message("Solve {number} rated puzzles in a row.", number=feats.PUZZLES_IN_A_ROW),
    Achievement.TITLE: Message("Win a tournament."),
    **{
        achievement: Message("Win alone or against the computer in {number} guesses or fewer.", number=guesses)
        for achievement, guesses in feats.MOST_GUESSES.items()
    },
    **{
        achievement: Message("Solve the daily board {number} days in a row.", number=days)
        for achievement, days in feats.DAYS_IN_A_ROW.items()
    },
}


def achievement_name(achievement: Achievement) -> str:
    return translate(_NAMES[achievement])


def with_goal(achievement: Achievement) -> str:
    # Translators: an achievement's name, and then how it is earned.
    return _("{achievement}: {goal}", achievement=_NAMES[achievement], goal=_GOALS[achievement])


def earned_line(earned: Sequence[Achievement], name: str | None = None) -> str:
    """`name` is for a message that others read too."""
    names = listed(map(achievement_name, earned))
    if name is None:
        return ngettext("New achievement: {names}", "New achievements: {names}", len(earned), names=names)
    return ngettext(
        "New achievement for {player}: {names}",
        "New achievements for {player}: {names}",
        len(earned),
        player=name,
        names=names,
    )


def tally_line(trophies: Trophies) -> str:
    return _("Achievements: {earned} of {total}", earned=len(trophies.earned), total=len(Achievement))


def next_lines(trophies: Trophies) -> list[str]:
    return [_("Next: {goal}", goal=with_goal(achievement)) for achievement in trophies.missing[:SUGGESTED]]


def conditions_line() -> str:
    return _("Achievements count games under the standard rules, without hints.")
