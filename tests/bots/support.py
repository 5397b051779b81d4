"""Bots that play through the service, with a look at the hidden fleet so that a board takes few shots."""

from bot.game.board.grid import cells_of, union
from bot.game.bots.ladder import BOARDS_FOR_A_PLACE, MOST_OPEN_BOARDS
from bot.service.bots.boards import Shot


async def open_boards(service, bot, count):
    """Returns their ids, newest first."""
    await service.bot_boards.fill_up(bot, count)
    return [game.view.id async for game in service.bot_boards.latest(bot, MOST_OPEN_BOARDS, is_open=True)]


async def sink(service, bot, game_id, guesses=17):
    fleet = union((await service.store.load(game_id)).game.layouts[1])
    misses = [cell for cell in range(100) if not fleet >> cell & 1][: guesses - 17]
    return await service.bot_boards.fire(bot, [Shot(game_id, cell) for cell in (*misses, *cells_of(fleet))])


async def play_boards(service, bot, guesses):
    """One board for each number of guesses, in that order."""
    for each in guesses:
        (game_id,) = await open_boards(service, bot, 1)
        await sink(service, bot, game_id, each)


async def placed_bot(service, clock, owner, name="Hunter", guesses=(40, 50, 60)):
    """On the ladder. The rest of its 200 boards are left, which is quick. Returns the bot and its token."""
    bot, token = await service.bots.create(owner, name)
    await play_boards(service, bot, guesses)
    await leave_boards(service, clock, bot, BOARDS_FOR_A_PLACE - len(guesses))
    return bot, token


async def leave_boards(service, clock, bot, count):
    """The clock moves an hour for each hundred. The last of them stay open."""
    for first in range(0, count, MOST_OPEN_BOARDS):
        clock.advance(3600)
        await service.bot_boards.fill_up(bot, min(MOST_OPEN_BOARDS, count - first))
