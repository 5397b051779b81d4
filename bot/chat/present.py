"""Chooses the screen for a game, and who sees it."""

from functools import partial

from bot.chat.call import Call
from bot.chat.screen import Screen
from bot.chat.screens import duel
from bot.chat.screens.board import board_buttons, caption_blocks, own_report, report_blocks
from bot.chat.screens.daily import result_lines
from bot.game.rules import Opponent
from bot.game.view import MatchView
from bot.render.pictures import board_picture
from bot.service.actor import Snapshot, Style


async def present(call: Call, snapshot: Snapshot, *, notify: bool = False) -> Screen:
    """The game at its own visibility. In a duel, `notify` mentions the player who is waited for."""
    view = snapshot.view
    boards = call.interaction.client.duel_boards
    if view.opponent is not Opponent.DUEL:
        screen = await present_privately(call, snapshot)
        screen.private = not view.public
    elif _is_duels_channel(view, call.actor.channel_id) or call.pressed_in_public:
        screen = duel.duel_screen(view, tapped=call.is_press)
        screen.mention = duel.awaited_player(view) if notify else None
        screen.after = partial(boards.shown, call.interaction, view)
    else:
        screen = await present_privately(call, snapshot)
        screen.after = lambda _: boards.refresh(view)
    screen.in_place = screen.private or call.pressed_in_public
    return screen


async def present_privately(call: Call, snapshot: Snapshot) -> Screen:
    """The game with the player's own ships."""
    view = snapshot.view
    report = own_report(view)
    if view.opponent is Opponent.DAILY and view.status.is_over:
        report.news.extend(result_lines(view, await call.service.daily.result(view)))
    if snapshot.style is Style.PICTURE:
        picture = await call.draw(partial(board_picture, report.sections))
        screen = Screen(caption_blocks(report), in_place=True, attachment=picture)
    else:
        screen = Screen(report_blocks(report, view.target if call.is_press and view.recent else None), in_place=True)
    if view.opponent is Opponent.DUEL:
        screen.blocks += duel.private_lines(view)
        screen.rows = duel.private_buttons(view)
    else:
        screen.rows = board_buttons(view)
    return screen


async def present_again(call: Call, snapshot: Snapshot) -> Screen:
    """For a player who asks to see their game: in a duel that is the private view."""
    return await (present_privately if snapshot.view.opponent is Opponent.DUEL else present)(call, snapshot)


def _is_duels_channel(view: MatchView, channel_id: int) -> bool:
    """A duel's board follows its players to another channel only once both have moved there."""
    return view.message is None or view.message[0] == channel_id or all(s.channel_id == channel_id for s in view.seats)
