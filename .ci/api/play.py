"""Plays a whole game through the client that `.ci/check-api` has generated. Usage: play.py API TOKEN"""

import sys
from itertools import product

from generated import AuthenticatedClient
from generated.api.default import begin_games, fire, list_games, read_game, read_ladder
from generated.models import Aim, Aims, ErrorCode, ListGamesStatus, OpenGames

client = AuthenticatedClient(sys.argv[1], sys.argv[2], raise_on_unexpected_status=True)

(game,) = begin_games.sync(client=client, body=OpenGames(1)).games
hits = set()
for row, column in product(range(1, game.rows + 1), range(1, game.columns + 1)):
    (shot,) = fire.sync(client=client, body=Aims([Aim(game.id, row, column)])).shots
    if shot.ship:
        hits.add((row, column))
    if shot.is_over:
        break

ended = read_game.sync(game.id, client=client)
assert ended.ending == "sunk"
assert {(cell.row, cell.column) for ship in ended.players[1].ships for cell in ship.cells} == hits
assert list_games.sync(client=client, status=ListGamesStatus.OVER).games == [ended]
assert read_ladder.sync(client=client).own.mean == shot.guesses
assert read_game.sync("1", client=client).code is ErrorCode.NO_SUCH_GAME
print(f"The generated client sank a fleet in {shot.guesses} guesses.")
