"""Slash commands and the buttons that belong to them. Each calls the service and returns a screen."""

from bot.chat.accounts import commands as account
from bot.chat.accounts import export
from bot.chat.accounts import web_link as web
from bot.chat.bots import buttons as bots
from bot.chat.core import links
from bot.chat.daily import commands as daily
from bot.chat.duels import commands as duel
from bot.chat.duels import jobs as notices
from bot.chat.live import jobs as private_boards
from bot.chat.live import reactions
from bot.chat.lobby import buttons as lobby
from bot.chat.lobby import hub, shared_hunts
from bot.chat.party import commands as party
from bot.chat.placing import commands as place
from bot.chat.play import buttons as keypad
from bot.chat.play import commands as play
from bot.chat.play import help
from bot.chat.play import inbox_commands as games
from bot.chat.servers import admin_commands as admin
from bot.chat.standings import commands as standings
from bot.chat.standings import history
from bot.chat.tournaments import commands as tournaments
from bot.chat.training import achievements, insights
from bot.chat.training import coach_commands as coach
from bot.chat.training import puzzle_commands as puzzles

FEATURES = [
    hub.FEATURE,
    play.FEATURE,
    lobby.FEATURE,
    shared_hunts.FEATURE,
    bots.FEATURE,
    party.FEATURE,
    links.FEATURE,
    private_boards.FEATURE,
    reactions.FEATURE,
    history.FEATURE,
    keypad.FEATURE,
    place.FEATURE,
    games.FEATURE,
    duel.FEATURE,
    notices.FEATURE,
    daily.FEATURE,
    coach.FEATURE,
    puzzles.FEATURE,
    insights.FEATURE,
    achievements.FEATURE,
    web.FEATURE,
    standings.FEATURE,
    tournaments.FEATURE,
    admin.FEATURE,
    account.FEATURE,
    export.FEATURE,
    help.FEATURE,
]
