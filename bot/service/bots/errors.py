"""What a bot's request can be refused for. A programmer reads these, so they are in English."""

from bot.game.bots.ladder import BOARDS_COUNTED, MOST_OPEN_BOARDS
from bot.game.errors import Refusal


class UnknownToken(Refusal):
    def __init__(self) -> None:
        super().__init__("Send a bot's token as `Authorization: Bearer TOKEN`. This one is missing, wrong or revoked.")


class Banned(Refusal):
    def __init__(self) -> None:
        super().__init__("The host has banned this bot, or its owner.")


class NoSuchBoard(Refusal):
    def __init__(self, game_id: int) -> None:
        super().__init__(f"This bot has no game {game_id}. Only its last {BOARDS_COUNTED} games are stored.")


class BoardIsOver(Refusal):
    def __init__(self, game_id: int) -> None:
        super().__init__(f"Game {game_id} is over, and takes no new shot.")


class TooManyOpenBoards(Refusal):
    def __init__(self) -> None:
        super().__init__(f"A bot can have at most {MOST_OPEN_BOARDS} games open.")
