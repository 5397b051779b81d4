"""An evening of parties in words."""

from bot.game.match.states import Status
from bot.game.party.evening import REMOVED
from bot.game.party.view import PartyView
from bot.i18n.messages import _, translate
from bot.render.party.words import WriteName, name_in_party


def evening_score(view: PartyView, write_name: WriteName) -> str:
    """Empty in the first party, and during play, where it would be taken for this party's score."""
    if not view.evening.scores or view.status is Status.LIVE:
        return ""
    scores = (
        f"{name_in_party(view, seat, write_name)}\N{NO-BREAK SPACE}({points})" for seat, points in view.evening.scores
    )
    return _("This evening: {scores}", scores=" · ".join(scores))


def evening_note(view: PartyView) -> str:
    """What the viewer should know of their own place, or else of those who wait."""
    if view.evening.is_removed:
        return translate(REMOVED)
    if view.rematch_id is not None:
        return ""
    if view.evening.is_waiting:
        return _("You can watch this party, and you have a seat in the next.")
    return _("Waiting for the next party: {number}", number=view.evening.waiting) if view.evening.waiting else ""
