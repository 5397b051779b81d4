"""Waiting for an opponent, and keeping one away."""

from discord import ButtonStyle

from bot.chat.board.grids import bold, small
from bot.chat.board.screens import rival_name
from bot.chat.core.screen import Button, Screen, cancel_button, custom_id
from bot.chat.play.onwards import hub_button
from bot.game.match.view import MatchView
from bot.i18n.messages import _, translate
from bot.render.lobby import BLOCK_QUESTION, OFFER_STANDS, REASONS
from bot.service.lobby.searching import Waiting


def waiting_screen(waiting: Waiting, *, in_place: bool) -> Screen:
    lines = [bold(_("Nobody is waiting right now.")) if waiting.is_searching else "", translate(OFFER_STANDS)]
    lines.append(small(_("I will tell you. It expires {when}.", when=f"<t:{waiting.expires_at}:R>")))
    meanwhile = Button(_("Play the computer meanwhile"), custom_id("meanwhile"), ButtonStyle.primary)
    first = meanwhile if waiting.is_searching else hub_button()
    return Screen([line for line in lines if line], [[first, withdraw_button()]], in_place=in_place)


def withdraw_button() -> Button:
    return Button(_("Withdraw my offer"), custom_id("withdraw-offer"))


def withdrawn_screen(was_open: bool) -> Screen:
    line = (
        _("Your offer is withdrawn.")
        if was_open
        else _("You have no open offer. If it was taken, `/play` has the game.")
    )
    return Screen([line], [[hub_button()]], in_place=True)


def report_question(view: MatchView) -> Screen:
    block = Button(_("Just block"), custom_id("block", view.id), ButtonStyle.primary)
    reports = [
        Button(translate(label), custom_id("block", view.id, reason), ButtonStyle.danger)
        for reason, label in REASONS.items()
    ]
    return Screen([bold(rival_name(view)), translate(BLOCK_QUESTION)], [reports, [block, cancel_button()]])
