"""A Battleship bot. Usage: python hunter.py TOKEN [BOARDS] [SITE]"""

import json
import random
import sys
import time
from typing import Any
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

TOKEN = sys.argv[1] if len(sys.argv) > 1 else sys.exit(__doc__)
BOARDS = int(sys.argv[2]) if len(sys.argv) > 2 else 200
SITE = sys.argv[3] if len(sys.argv) > 3 else "http://127.0.0.1:8765"
IS_LOCAL = SITE.startswith(("http://127.0.0.1", "http://localhost"))
OPENER = build_opener(ProxyHandler({} if IS_LOCAL else None))  # A system's proxy cannot reach this computer.
CELLS = {(row, column) for row in range(1, 11) for column in range(1, 11)}
STEPS = (0, 1), (1, 0), (0, -1), (-1, 0)


def choose(shots: list[dict[str, Any]]) -> tuple[int, int]:
    """Fires beside a wounded ship, or else at the dark squares of a chessboard. Make this smarter!"""
    untried = CELLS - {(shot["row"], shot["column"]) for shot in shots}
    sunk = {shot["ship"] for shot in shots if shot["result"] == "sunk"}
    wounds = [(shot["row"], shot["column"]) for shot in shots if shot["ship"] and shot["ship"] not in sunk]
    beside = {(row + down, column + right) for row, column in wounds for down, right in STEPS}
    dark = {(row, column) for row, column in untried if (row + column) % 2 == 0}
    return random.choice(list(beside & untried or dark or untried))


def call(route: str, body: object = None) -> Any:
    headers = {"Authorization": f"Bearer {TOKEN}", "Content-Type": "application/json"}
    request = Request(f"{SITE.rstrip('/')}/api/v1/{route}", json.dumps(body).encode() if body else None, headers)
    try:
        with OPENER.open(request) as response:
            return json.load(response)
    except HTTPError as error:
        if "Retry-After" not in error.headers:
            sys.exit(error.read().decode())
        time.sleep(int(error.headers["Retry-After"]))
        return call(route, body)  # This never fires twice.
    except OSError as error:
        sys.exit(f"No answer from {SITE}. Is `battleship web` running, at that address? {error}")


played = 0
while played < BOARDS:
    games = {game["id"]: game["shots"] for game in call("games", {"open": min(100, BOARDS - played)})["games"]}
    played += len(games)
    while games:
        cells = {game: choose(shots) for game, shots in games.items()}
        aims = [{"game": game, "row": row, "column": column} for game, (row, column) in cells.items()]
        for shot in call("shots", {"shots": aims})["shots"]:
            games[shot["game"]].append(shot)
            if shot["is_over"]:
                del games[shot["game"]]

own = call("ladder")["own"]
print(f"{own['name']}: {own['mean']:.1f} guesses over {own['boards']} boards. Place: {own['place'] or 'none yet'}")
