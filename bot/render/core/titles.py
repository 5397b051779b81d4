"""What a game is called, so that it is not mistaken for another in the same channel."""

from collections.abc import Callable, Sequence

from bot.game.board.rules import Opponent
from bot.game.match.kinds import DAILY, RACE
from bot.game.match.recorded import RECORDED_SEAT
from bot.game.match.states import Computer, Person, PlayerKind
from bot.game.match.view import MatchView
from bot.i18n.formats import date, listed
from bot.i18n.messages import _, pgettext
from bot.render.core.words import opponent_title, rules_summary
from bot.render.daily import puzzle_name


def names_in(view: MatchView, write_name: Callable[[str], str]) -> list[str]:
    """By seat."""
    return [
        _("Computer") if isinstance(seat.occupant, Computer) else write_name(name_of(seat.shooter))
        for seat in view.seats
    ]


def name_of(person: Person | None) -> str:
    """Whoever plays at this computer has no name, and is addressed in their language."""
    if person is None:
        return ""
    # Translators: stands in place of the reader's name.
    return _("You") if person.kind is PlayerKind.LOCAL else person.name


def shooter_names(view: MatchView, names: Sequence[str]) -> list[str]:
    """Likewise, for the news: a recording's owner did not fire what the computer adds to it."""
    return [names[0], _("Computer")] if view.takeover else list(names)


def game_name(view: MatchView, rival: str) -> str:
    """`rival` is the other person's name, in a duel."""
    if view.kind is DAILY:
        return puzzle_name(view)
    if view.kind is RACE:
        return _("Tournament board")
    if view.opponent is not Opponent.DUEL:
        return opponent_title(view.opponent)
    if view.rival.recording:
        return recording_name(rival)
    if view.tournament_id is not None:
        return _("Tournament duel with {player}", player=rival)
    return _("Duel with {player}", player=rival)


def game_title(view: MatchView, rival: str) -> str:
    """With its rules, where those vary. It stays the same from the first shot to the last."""
    if view.kind is DAILY:
        return puzzle_name(view)
    return _("{game}: {rules}", game=game_name(view, rival), rules=game_terms(view))


def recording_name(owner: str) -> str:
    # Translators: the title of a duel against the shots that {player} fired in an earlier game.
    return _("Recording of {player}", player=owner)


def game_terms(view: MatchView) -> str:
    """Its rules. A recording's date comes first, so that nobody takes it for somebody who is there."""
    recording = view.seats[RECORDED_SEAT].recording
    if recording is None:
        return rules_summary(view.rules)
    # Translators: {date} is the day on which a recording's shots were fired.
    return listed([_("from {date}", date=date(recording.at)), rules_summary(view.rules)])


def product_name() -> str:
    return pgettext("the game, not the ship", "Battleship")
