"""Say something, from the last screen of a duel or a party. Each answer is private, and in its reader's language."""

from dataclasses import replace

from bot.chat.core.context import Call, Feature
from bot.chat.core.names import plain_name
from bot.chat.core.screen import Button, Screen, custom_id, in_rows
from bot.game.party.view import PartyView
from bot.game.reactions import Reaction
from bot.i18n.messages import _
from bot.render.reactions import reaction_label, said_line
from bot.service.core.views import HostedView
from bot.service.service import Service


def reactions_button(game_id: int) -> Button:
    return Button(_("Say something"), custom_id("reactions", game_id))


async def with_reactions(service: Service, view: HostedView | PartyView, screen: Screen) -> Screen:
    """Adds what the others have said to a player's private last screen."""
    if not view.status.is_over:
        return screen
    heard = (await service.reactions.heard_in(view)).said
    lines = [said_line(view, said, plain_name) for said in heard if said.seat != view.seat]
    return replace(screen, blocks=[*screen.blocks, *lines])


async def press_reactions(call: Call, game_id: str, in_place: str = "") -> Screen:
    view, heard = await call.service.reactions.conversation(call.actor.id, int(game_id))
    lines = [said_line(view, said, plain_name) for said in heard] or [_("Nobody has said anything yet.")]
    buttons = [Button(reaction_label(reaction), custom_id("react", view.id, reaction)) for reaction in Reaction]
    # Translators: a button that shows what the other players have said since.
    buttons.append(Button(_("Refresh"), custom_id("reactions", view.id, "in-place")))
    return Screen(lines, in_rows(buttons, 2), in_place=bool(in_place))


async def press_react(call: Call, game_id: str, reaction: str) -> Screen:
    await call.service.reactions.say(call.actor, int(game_id), Reaction(reaction))
    return await press_reactions(call, game_id, "in-place")


FEATURE = Feature([], {"reactions": press_reactions, "react": press_react})
