"""The lobby in words."""

from collections.abc import Callable

from bot.i18n.formats import listed
from bot.i18n.messages import Message, _, ngettext
from bot.service.accounts.account import Preferences
from bot.service.lobby.safety import Reason
from bot.service.lobby.searching import RecordingScores
from bot.service.lobby.shared_hunts import Tally

REASONS = {
    Reason.NAME: Message("Offensive name"),
    Reason.CHEATING: Message("Cheating"),
    Reason.STALLING: Message("Stalling"),
}
BLOCK_QUESTION = Message(
    "This player can then neither meet nor challenge you. A report also tells this bot's host why."
)

RIVAL_LEFT = Message("Your live rival has left, so here is another duel.")


def recordings_line(scores: RecordingScores) -> str | None:
    since, in_all = scores
    if any(since):
        return _("Your recordings since you last looked: {won} won, {lost} lost.", won=since.won, lost=since.lost)
    if any(in_all):
        return _("Your recordings so far: {won} won, {lost} lost.", won=in_all.won, lost=in_all.lost)
    return None


def tally_lines(tally: Tally, write_name: Callable[[str], str]) -> list[str]:
    """Of those who played against a shared game."""
    won, lost = tally.score
    if not won and not lost:
        return [_("Can you beat it? Nobody has tried yet.")]
    lines = [_("Played against it: {tried}. Beat it: {won}.", tried=won + lost, won=won)]
    if winners := [write_name(each.person.name) for each in tally.latest if each.won]:
        # Translators: those who beat a shared game.
        lines.append(_("Won: {players}", players=listed(winners)))
    if losers := [write_name(each.person.name) for each in tally.latest if not each.won]:
        # Translators: those who lost against a shared game.
        lines.append(_("Lost: {players}", players=listed(losers)))
    return lines


def name_line(chosen: Preferences) -> str:
    if chosen.shows_name:
        return _("Strangers see your name.")
    return (
        _("Strangers know you as {alias}.", alias=chosen.alias) if chosen.alias else _("Strangers see only an alias.")
    )


def unblock_label(blocks: int) -> str:
    return ngettext("Unblock {count} player", "Unblock {count} players", blocks)


def blocked_line(reason: Reason | None) -> str:
    return _("Reported and blocked. Thank you.") if reason else _("Blocked. You will not be paired again.")
