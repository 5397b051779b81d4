"""Drives a real `battleship run` over the loopback gateway. Run as `python -m benchmarks.load`; needs Linux."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import Annotated

import typer

from benchmarks.fairness import backup, forget, heavy, reviews
from benchmarks.throughput import HEADINGS, expert, flood, live, memory, paced, pictures, postgres, quiet, ratio
from benchmarks.upkeep import history, restart

_THROUGHPUT = (ratio, quiet, postgres, expert, paced, flood, memory, live, history)
SCENARIOS: dict[str, Callable[[float], Awaitable[None]]] = {
    scenario.__name__: scenario for scenario in (*_THROUGHPUT, pictures, heavy, reviews, forget, backup, restart)
}


def main(
    scenarios: Annotated[list[str] | None, typer.Argument(help=f"Default: {' '.join(SCENARIOS)}")] = None,
    scale: Annotated[float, typer.Option(min=0.01, help="Multiplies each scenario's shots, games or seconds")] = 1,
) -> None:
    if unknown := set(scenarios or ()) - set(SCENARIOS):
        raise typer.BadParameter(f"{', '.join(unknown)}: choose from {', '.join(SCENARIOS)}")

    async def run_all() -> None:
        for name in scenarios or SCENARIOS:
            began = time.monotonic()
            if SCENARIOS[name] in _THROUGHPUT:
                print(HEADINGS)
            await SCENARIOS[name](scale)
            print(f"({name} took {time.monotonic() - began:.0f} s)\n", flush=True)

    asyncio.run(run_all())


if __name__ == "__main__":
    typer.run(main)
