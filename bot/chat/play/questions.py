"""What the bot asks before it does something that the player may not have meant."""

from dataclasses import replace

from discord import ButtonStyle

from bot.chat.board.grids import bold
from bot.chat.board.keypad import resign_buttons
from bot.chat.board.screens import title_line
from bot.chat.core.screen import Button, Screen, cancel_button, custom_id
from bot.chat.core.set_up import SetUp, start_button
from bot.game.board.fleet import Fleet
from bot.game.match.view import MatchView
from bot.i18n.formats import listed
from bot.i18n.messages import _
from bot.render.core.words import game_summary, resigning_costs


def resume_or_restart(current: MatchView, wanted: SetUp) -> Screen:
    choices = [
        Button(_("Resume"), custom_id("resume", current.id), ButtonStyle.primary),
        Button(_("Resign and start"), custom_id("restart", current.id, wanted.packed()), ButtonStyle.danger),
    ]
    lines = [_("You already have a live game in this channel."), game_summary(current), resigning_costs(current)]
    return Screen(lines, [choices])


def smaller_fleet_offer(wanted: SetUp, fleet: Fleet) -> Screen:
    """For a board that is too small for the default fleet."""
    offered = wanted._replace(rules=replace(wanted.rules, fleet=fleet))
    label = _("Start with ships of {lengths}", lengths=listed(map(str, fleet.lengths)))
    line = _("The classic fleet cannot fit on {board}, but a smaller one can.", board=wanted.rules.grid)
    return Screen([line], [[start_button(label, offered)]])


def resign_question(view: MatchView, *, in_place: bool = False) -> Screen:
    lines = [title_line(view), bold(_("Resign this game?")), resigning_costs(view)]
    return Screen(lines, resign_buttons(view), in_place=in_place)


def hint_question(view: MatchView, *, in_place: bool) -> Screen:
    lines = [title_line(view), bold(_("Take a hint?")), _("A hinted game sets no records and is not ranked.")]
    take = Button(_("Show the hint"), custom_id("take-hint", view.id), ButtonStyle.primary)
    go_back = Button(_("Keep playing"), custom_id("resume", view.id)) if in_place else cancel_button()
    return Screen(lines, [[go_back, take]], in_place=in_place)
