"""The new messages that call a player back to a duel. Each makes sense alone, as a phone's notification."""

from discord import ButtonStyle

from bot.chat.board.keypad import after_game_buttons
from bot.chat.core.names import mention_or_name, plain_name
from bot.chat.core.screen import Button, Screen, custom_id
from bot.game.match.actions import Action, allowed_actions
from bot.game.match.states import Ending, Outcome, other_seat
from bot.game.match.view import MatchView
from bot.i18n.messages import Message, _
from bot.service.live.notices import Notice, NoticeKind
from db.live.records import Post


def notice_screen(notice: Notice) -> Screen:
    view = notice.view
    names = {
        "player": mention_or_name(view.seats[view.seat]),
        "rival": plain_name(view.seats[other_seat(view.seat)].name),
    }
    sentence = _sentence(notice.news, view)
    text = Message(sentence.text, **names, when=f"<t:{view.deadline}:R>").translated()
    if Action.AT_OWN_PACE in allowed_actions(view):
        return Screen([text], after_game_buttons(view), private=False, mention=notice.player_id)
    if not view.public and Action.ACCEPT in allowed_actions(view):
        accept = Button(_("Accept"), custom_id("accept", view.id), ButtonStyle.success)
        decline = Button(_("Decline"), custom_id("decline", view.id))
        return Screen([text], [[accept, decline]], private=False, mention=notice.player_id)
    if not view.public:
        return Screen([text], [[open_game_button(view)]], private=False, mention=notice.player_id)
    return Screen([text, board_link(notice.board) or _("`/games` shows it.")], private=False, mention=notice.player_id)


def open_game_button(view: MatchView) -> Button:
    action = "past-game" if view.status.is_over else "move"
    return Button(_("Open my board"), custom_id(action, view.id), ButtonStyle.primary)


def board_link(board: Post | None) -> str | None:
    if board is None:
        return None
    return f"https://discord.com/channels/{board.guild_id or '@me'}/{board.channel_id}/{board.message_id}"


# Translators: {player} is a mention of the reader, {rival} a name, and {when} reads like "in 5 minutes".
_NEWS = {
    NoticeKind.CHALLENGED: Message("{player}, {rival} challenges you to Battleship. It expires {when}."),
    NoticeKind.ACCEPTED: Message(
        "{player}, {rival} accepted your Battleship challenge. Press Ready: time runs out {when}."
    ),
    NoticeKind.PAIRED: Message(
        "{player}, your tournament game against {rival} is set. Press Ready, or you forfeit {when}."
    ),
    NoticeKind.RIVAL_READY: Message("{player}, {rival} is ready for Battleship. Press Ready: time runs out {when}."),
    NoticeKind.STARTED: Message("{player}, your Battleship duel with {rival} has begun, and you fire first."),
    NoticeKind.YOUR_GO: Message(
        "{player}, it is your go in Battleship against {rival}. Fire all your shots: time runs out {when}."
    ),
    NoticeKind.YOUR_TURN: Message("{player}, it is your turn in Battleship against {rival}. Time runs out {when}."),
}


def _sentence(news: NoticeKind, view: MatchView) -> Message:
    if news is NoticeKind.ENDED:
        return _ending(view)
    if news is NoticeKind.PAIRED and view.from_lobby:
        return Message("{player}, {rival} is here to play you at Battleship. Press Ready.")
    if news is not NoticeKind.REMINDER:
        return _NEWS[news]
    if view.leaving_loses(view.seat):
        return Message("{player}, it is your turn in Battleship against {rival}, and you forfeit {when}.")
    return Message("{player}, it is your turn in Battleship against {rival}. The duel is called off {when}.")


def _ending(view: MatchView) -> Message:
    if view.was_missed and view.seats[view.seat].walked_away:
        return Message("{player}, {rival} came to play Battleship while you were away. You can still play them.")
    if view.winner is None:
        return _without_result(view.ending)
    if view.outcome is not Outcome.WON:
        return Message("{player}, {rival} has won your Battleship duel.")
    if view.ending is Ending.TIMED_OUT:
        return Message("{player}, {rival} ran out of time, so you win your Battleship duel!")
    if view.ending is Ending.SUNK:
        return Message("{player}, you have won your Battleship duel with {rival}!")
    return Message("{player}, {rival} resigned, so you win your Battleship duel!")


def _without_result(ending: Ending | None) -> Message:
    if ending is Ending.DECLINED:
        return Message("{player}, {rival} declined your Battleship challenge.")
    if ending is Ending.SAME_PLAYER:
        return Message("{player}, both sides of your Battleship duel with {rival} were you. It has no result.")
    if ending is Ending.BY_ADMIN:
        return Message("{player}, an admin ended your Battleship duel with {rival}. It has no result.")
    if ending is Ending.RESIGNED:
        return Message("{player}, {rival} left your Battleship duel before firing. It has no result.")
    return Message("{player}, {rival} never showed up for your Battleship duel. It has no result.")
