"""Where the app is only on a player's account, a server may keep all of its replies private."""

from bot.chat.core.context import Call
from bot.chat.core.screen import Screen, say
from bot.game.match.states import Status
from bot.i18n.messages import Message, _, translate

WHY = Message(
    "This server keeps replies private for apps that it has not added. "
    "An admin can add me, or give you the Use External Apps permission."
)


async def explain_forced_privacy(call: Call, screen: Screen) -> None:
    """After a message that was meant for everybody came out private."""
    view = screen.board_of
    if view and view.status is Status.CHALLENGE:
        await call.service.duels.decline(call.actor._replace(interaction_id=None), view.id)
        withdrawn = Screen([_("Nobody else could see your challenge, so I withdrew it."), translate(WHY)])
        await call.interaction.edit_original_response(**withdrawn.to_edit())
    elif view is None or not view.recent:  # A game is told once, as it starts.
        await call.delivery.follow_up(say(f"{_('Only you can see that.')} {translate(WHY)}"))
