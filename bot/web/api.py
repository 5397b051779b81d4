"""What the page can ask for. Each route calls the service, and answers with a type from a `schema` module."""

from bot.web.accounts import discord_routes, export_routes, session_routes, settings_routes
from bot.web.bots import routes as bot_routes
from bot.web.duels import routes as duel_routes
from bot.web.home import routes as home_routes
from bot.web.live import routes as live_routes
from bot.web.lobby import routes as lobby_routes
from bot.web.party import routes as party_routes
from bot.web.play import routes as game_routes
from bot.web.reactions import routes as reaction_routes
from bot.web.standings import leaderboard_routes, profile_routes
from bot.web.tournaments import routes as tournament_routes
from bot.web.training import coach_routes, puzzle_routes

_MODULES = (
    session_routes,
    discord_routes,
    settings_routes,
    export_routes,
    home_routes,
    game_routes,
    duel_routes,
    lobby_routes,
    party_routes,
    reaction_routes,
    coach_routes,
    puzzle_routes,
    profile_routes,
    leaderboard_routes,
    bot_routes,
    tournament_routes,
    live_routes,
)
API = [route for module in _MODULES for route in module.routes]
