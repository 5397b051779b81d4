"""The lobby in words."""

from bot.i18n.messages import Message, _, ngettext
from bot.service.accounts.account import Preferences
from bot.service.lobby.safety import Reason

REASONS = {
    Reason.NAME: Message("Offensive name"),
    Reason.CHEATING: Message("Cheating"),
    Reason.STALLING: Message("Stalling"),
}
BLOCK_QUESTION = Message("You will never be paired with this player again. A report also tells this bot's host why.")
OFFER_STANDS = Message("Your offer is open. When somebody takes it, you each play at your own pace.")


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
