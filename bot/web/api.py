"""What the page can ask for. Each route calls the service and returns a shape."""

from bot.web.accounts import routes as session
from bot.web.home import routes as home
from bot.web.live import routes as live
from bot.web.play import routes as games
from bot.web.training import coach_routes as coach
from bot.web.training import puzzle_routes as puzzles

API = [route for module in (session, home, games, coach, puzzles, live) for route in module.routes]
