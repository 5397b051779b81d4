"""What a player does in an evening, seen only through Discord, so that it suits a bot that runs anywhere."""

from tests.support.games import grids

GIF = b"GIF89a"
ROWS, COLS = 5, 7
DAILY_COLS = 10


async def start_game(player):
    return await player.slash("start", rows=ROWS, cols=COLS, fleet="four", opponent="expert")


async def fire_once(player, board, cols=COLS):
    """At the first cell that `board`, an earlier reply, shows as untried."""
    assert grids(board.text), board.text
    row, col = divmod(grids(board.text)[0].index("."), cols)
    return await player.slash("fire", target=f"{row + 1},{col + 1}")


async def finish_game(player, board, cols=COLS):
    while "guesses" not in board.text:
        board = await fire_once(player, board, cols)
    return board


async def play_game(player):
    end = await finish_game(player, await start_game(player))
    assert "You have won" in end.text or "You have lost" in end.text


async def play_daily(player):
    end = await finish_game(player, await player.slash("daily"), DAILY_COLS)
    assert "par" in end.text


async def review_last_game(player):
    assert "Skill:" in (await player.slash("review")).text


async def replay_last_game(player):
    assert uploaded(player, await player.slash("replay")).startswith(GIF)


async def play_everything(player):
    """The daily board, the review and the replay each need a worker process."""
    await play_game(player)
    await play_daily(player)
    await review_last_game(player)
    await replay_last_game(player)


def uploaded(player, reply):
    assert reply.original["attachments"], reply.text
    return player.discord.files[reply.original["attachments"][0]["id"]]
