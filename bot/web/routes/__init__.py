"""What the page can ask for. Each route calls the service and returns a shape."""

from bot.web.routes import coach, games, home, live, puzzles, session

API = [route for module in (session, home, games, coach, puzzles, live) for route in module.routes]
