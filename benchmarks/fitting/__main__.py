"""The command line of the fit."""

from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from rich.progress import Progress

from benchmarks.fitting.descent import GAMES_PER_STEP, fit, greedy_weights
from bot.ai.opponents.scoring import CLUES, SITUATIONS, parse_weights

SHIPPED = Path(__file__).parents[2] / "bot" / "ai" / "opponents" / "weights.csv"
START = Path(__file__).parent / "start.csv"
STEPS_PER_LINE = 10


def as_csv(weights: np.ndarray, command: str) -> str:
    columns = [f"{situation} {stage}" for situation in SITUATIONS for stage in ("early", "late")]
    lines = [f"# Written by: {command}", ",".join(["clue", *columns])]
    for clue, row in zip(CLUES, weights, strict=True):
        lines.append(",".join([clue, *(str(round(weight)) for weight in row.ravel())]))
    return "\n".join(lines) + "\n"


def main(
    steps: Annotated[int, typer.Option(min=1, help=f"Each plays {GAMES_PER_STEP:,} games.")] = 70,
    pace: Annotated[float, typer.Option(min=0.01, max=20, help="The size of the first step.")] = 4,
    from_scratch: Annotated[bool, typer.Option("--from-scratch", help=f"Ignore the weights in {START.name}.")] = False,
    seed: Annotated[int, typer.Option(min=0, help="Chooses the layouts and the picks.")] = 1,
    output: Annotated[Path, typer.Option(dir_okay=False, help="Where to write the weights.")] = SHIPPED,
) -> None:
    """Fits the weights of the expert's clues, on standard games."""
    if not output.parent.is_dir():
        raise typer.BadParameter(f"{output.parent} is not a directory.", param_hint="--output")
    start = greedy_weights() if from_scratch else parse_weights(START.read_text())
    lengths: list[float] = []
    with Progress() as progress:
        task = progress.add_task("Fitting", total=steps)

        def report(length: float) -> None:
            lengths.append(length)
            progress.advance(task)
            if len(lengths) % STEPS_PER_LINE == 0:
                progress.print(f"Step {len(lengths)}: {np.mean(lengths[-STEPS_PER_LINE:]):.2f} shots a game")

        weights = fit(start, steps, pace, seed, report)
    command = f"python -m benchmarks.fitting --steps {steps} --pace {pace:g} --seed {seed}"
    output.write_text(as_csv(weights, f"{command} --from-scratch" if from_scratch else command))
    print(f"Wrote {output}. Measure it with `python -m benchmarks.strength`.")


if __name__ == "__main__":
    typer.run(main)
