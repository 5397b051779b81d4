"""Draws the pictures in docs/images from one seeded game between two normal computers.

Run as `python -m benchmarks.draw_pictures`.
"""

from io import BytesIO
from pathlib import Path
from random import Random

from PIL import Image

from bot.ai.coach.analysis import advise, review
from bot.ai.opponents.simple import normal_volley
from bot.game.board.rules import STANDARD, Opponent
from bot.game.match.game import Game
from bot.game.match.match import Match
from bot.game.match.states import Computer, Person, Seat
from bot.game.match.view import history_of
from bot.game.placing.placement import random_layout
from bot.render.pictures.drawing.picture import Picture
from bot.render.pictures.heat import heat_picture
from bot.render.pictures.replay import replay_picture
from bot.render.pictures.review import review_picture

FOLDER = Path(__file__).parent.parent / "docs" / "images"
SEED = 1
HINT_AFTER_TURNS = 16


def play(rng: Random) -> list[Match]:
    """The match before the first shot and after each one."""
    game = Game.set_up(STANDARD, (random_layout(STANDARD, rng), random_layout(STANDARD, rng)))
    states = [Match(1, Opponent.NORMAL, game, (Seat(Person(1)), Seat(Computer())), created_at=0)]
    while not (match := states[-1]).status.is_over:
        seat = match.game.turn
        states.append(match.fire(seat, normal_volley(match.game.charts[seat], 1, rng), now=0))
    return states


def save(picture: Picture) -> None:
    path = FOLDER / picture.filename
    if path.suffix == ".png":
        # A palette is too slow to work out for every shot, but worth it for a file that git keeps.
        Image.open(BytesIO(picture.data)).quantize(256, Image.Quantize.MAXCOVERAGE).save(path, optimize=True)
    else:
        path.write_bytes(picture.data)
    print(f"{path.name}, {path.stat().st_size:,} bytes: {picture.alt_text}")


def main() -> None:
    rng = Random(SEED)
    states = play(rng)
    chart = states[2 * HINT_AFTER_TURNS].game.charts[0]
    history = history_of(states[-1], 0)
    FOLDER.mkdir(parents=True, exist_ok=True)
    save(heat_picture(chart, advise(chart, 1, rng)))
    save(review_picture(review(STANDARD, history.view.target.ships, history.volleys_by(0), rng)))
    save(replay_picture(history))


if __name__ == "__main__":
    main()
