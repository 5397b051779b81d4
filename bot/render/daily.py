"""The daily board's result, and a version of it that is safe to show to those who have yet to play."""

from bot.game.errors import known
from bot.game.match.states import Outcome
from bot.game.match.view import History, MatchView
from bot.i18n.messages import _, ngettext
from bot.render.core.words import guesses
from bot.service.core.periods import DAY_S, Period
from bot.service.daily.days import DailyResult, puzzle_number

SHOTS_PER_EMOJI = 5


def puzzle_name(view: MatchView) -> str:
    return daily_name(known(view.day))


def daily_name(day: int) -> str:
    return _("Daily board {date}", date=Period.DAY.key(day * DAY_S))


def public_puzzle_name(day: int) -> str:
    """For those who may never have heard of the bot."""
    # Translators: the daily board's name in public, as in "Wordle 123". Use the game's usual name.
    return _("Battleship #{number}", number=puzzle_number(day))


def daily_summary(view: MatchView, result: DailyResult) -> str:
    return titled_result(puzzle_name(view), view, result)


def titled_result(puzzle: str, view: MatchView, result: DailyResult) -> str:
    if view.outcome is not Outcome.WON:
        return _("{puzzle}: not solved. Par was {par}.", puzzle=puzzle, par=result.par)
    sentences = [
        _against_par(puzzle, view.target.chart.fired.bit_count(), result.par),
        ngettext("Streak: {count} day.", "Streak: {count} days.", result.streak),
    ]
    if result.place:
        sentences.append(_("Place {place} in the server.", place=result.place))
    return " ".join(sentences)


def emoji_line(history: History) -> str:
    """What happened when, and never where: each emoji is the best of five shots. The shapes differ, not just hues."""
    shots = [shot for volley in history.volleys for shot in volley]
    runs = (shots[first : first + SHOTS_PER_EMOJI] for first in range(0, len(shots), SHOTS_PER_EMOJI))
    return "".join(
        "🚢" if any(shot.sank for shot in run) else "💥" if any(shot.ship is not None for shot in run) else "🌊"
        for run in runs
    )


def _against_par(puzzle: str, guesses: int, par: int) -> str:
    if guesses == par:
        # Translators: par is the number of guesses that the computer's expert needed, as in golf.
        return ngettext(
            "{puzzle}: {count} guess, exactly par.", "{puzzle}: {count} guesses, exactly par.", guesses, puzzle=puzzle
        )
    values = {"puzzle": puzzle, "margin": abs(guesses - par), "par": par}
    if guesses > par:
        return ngettext(
            "{puzzle}: {count} guess, {margin} over par ({par}).",
            "{puzzle}: {count} guesses, {margin} over par ({par}).",
            guesses,
            **values,
        )
    return ngettext(
        "{puzzle}: {count} guess, {margin} under par ({par}).",
        "{puzzle}: {count} guesses, {margin} under par ({par}).",
        guesses,
        **values,
    )


def daily_state(begun: MatchView | None, today: int, next_when: str) -> str:
    """`next_when` reads like "in 5 hours"."""
    if begun is None:
        return _("Today's board is waiting: the same fleet for everybody, and one try.")
    if begun.day != today:
        return _("{puzzle} is unfinished. Finish it or give it up, and today's is next.", puzzle=puzzle_name(begun))
    if not begun.status.is_over:
        return _("You are in the middle of today's board.")
    if begun.outcome is Outcome.WON:
        score = guesses(begun.target.chart.fired.bit_count())
        return _("Today's board: {guesses}. The next comes {when}.", guesses=score, when=next_when)
    return _("Today's board: not solved. The next comes {when}.", when=next_when)
