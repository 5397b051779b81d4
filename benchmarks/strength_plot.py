"""Draws how many shots each level needs."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

WIDTH, HEIGHT, OVERSAMPLING = 960, 480, 3
LEFT, TOP, RIGHT, BOTTOM = 70, 70, 930, 415
FEWEST_SHOTS, MOST_SHOTS = 17, 100
INK, RULE = "#24292f", "#e3e6ea"
COLOURS = {"easy": "#8c959f", "normal": "#009e73", "hard": "#d98200", "expert": "#0061b0"}


def draw_distributions(shots: Mapping[str, Sequence[int]], path: Path) -> None:
    image = Image.new("RGB", (WIDTH * OVERSAMPLING, HEIGHT * OVERSAMPLING), "white")
    draw = ImageDraw.Draw(image, "RGBA")
    shares = {name: 100 * np.bincount(games, minlength=MOST_SHOTS + 1) / len(games) for name, games in shots.items()}
    tallest = 5 * (int(max(share.max() for share in shares.values())) // 5 + 1)

    def at(count: float, percent: float) -> tuple[float, float]:
        across = (count - FEWEST_SHOTS + 0.5) / (MOST_SHOTS - FEWEST_SHOTS + 1)
        return LEFT + across * (RIGHT - LEFT), BOTTOM - percent / tallest * (BOTTOM - TOP)

    def enlarged(points: Sequence[tuple[float, float]]) -> list[tuple[float, float]]:
        return [(x * OVERSAMPLING, y * OVERSAMPLING) for x, y in points]

    def write(x: float, y: float, text: str, anchor: str, size: int = 15) -> None:
        draw.text(enlarged([(x, y)])[0], text, INK, ImageFont.load_default(size * OVERSAMPLING), anchor)

    write(LEFT, 32, "Share of games, by the shots needed to sink the classic fleet", "lm", 21)
    write((LEFT + RIGHT) / 2, BOTTOM + 45, "Shots (standard board, uniformly random layouts)", "mm")
    for percent in range(0, tallest + 1, 5):
        y = at(0, percent)[1]
        draw.line(enlarged([(LEFT, y), (RIGHT, y)]), RULE, OVERSAMPLING)
        write(LEFT - 10, y, f"{percent}%", "rm")
    for count in range(20, MOST_SHOTS + 1, 10):
        write(at(count, 0)[0], BOTTOM + 17, str(count), "mm")

    for row, (name, share) in enumerate(reversed(shares.items())):
        steps = [at(n + side, share[n]) for n in range(FEWEST_SHOTS, MOST_SHOTS + 1) for side in (-0.5, 0.5)]
        outline = enlarged([(LEFT, BOTTOM), *steps, (RIGHT, BOTTOM)])
        draw.polygon(outline, COLOURS[name] + "28")
        draw.line(outline, COLOURS[name], 2 * OVERSAMPLING)
        y = TOP + 14 + 19 * row
        draw.line(enlarged([(LEFT + 14, y), (LEFT + 40, y)]), COLOURS[name], 5 * OVERSAMPLING)
        write(LEFT + 50, y, f"{name}: mean {np.mean(shots[name]):.1f} in {len(shots[name]):,} games", "lm")

    path.parent.mkdir(parents=True, exist_ok=True)
    image.resize((WIDTH, HEIGHT), Image.Resampling.LANCZOS).save(path, optimize=True)
