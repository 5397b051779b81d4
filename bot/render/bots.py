"""The ladder of bots in words."""

from collections.abc import Callable

from bot.game.bots.ladder import BOARDS_COUNTED, BOARDS_FOR_A_PLACE, GUESSES_IF_LEFT, Figure
from bot.game.match.states import Person
from bot.i18n.formats import decimal, whole
from bot.i18n.messages import _
from bot.render.core.words import opponent_title
from bot.service.bots.ladder import Rung


def ladder_title() -> str:
    # Translators: programs that people have written to play this game.
    return _("Bots")


def about_the_ladder() -> str:
    return _("People wrote these bots. Fewer guesses is better. You can play any of them, as practice.")


def how_it_is_measured() -> str:
    return _(
        "Mean guesses over the last {counted} boards, ± the standard error. A place takes {needed} boards, "
        "and an unfinished one counts as {left}.",
        counted=whole(BOARDS_COUNTED),
        needed=BOARDS_FOR_A_PLACE,
        left=GUESSES_IF_LEFT,
    )


def rung_name(rung: Rung, write_name: Callable[[str], str]) -> str:
    return write_name(rung.who.name) if isinstance(rung.who, Person) else opponent_title(rung.who)


def mean_guesses(figure: Figure) -> str:
    """Such as `52.3 ± 0.3`."""
    if figure.mean is None:
        return _("No boards yet")
    if figure.standard_error is None:
        return decimal(figure.mean)
    return "\N{NO-BREAK SPACE}".join([decimal(figure.mean), "±", decimal(figure.standard_error)])
