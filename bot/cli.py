"""The `battleship` program: the one place where the parts are wired together.

Each command imports its front end itself, so that `play` does not wait for discord.py to load.
"""

import asyncio
import gc
import getpass
import io
import logging
import sys
from contextlib import AsyncExitStack
from importlib import metadata
from random import Random
from typing import Annotated, Literal

import typer

from bot.exits import Exit, Fatal
from bot.game.errors import Refusal
from bot.game.rules import Opponent, Turns, make_rules
from bot.hosting import database
from bot.service.service import open_service
from bot.settings import TOKEN_STEPS, Settings, load_settings, save_token
from db.errors import StorageError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
app.add_typer(database.app, name="db")


@app.callback(invoke_without_command=True)
def first_run(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version and exit")] = False,
) -> None:
    """Battleship for Discord. Without a command: runs the bot, or helps you to set it up."""
    if version:
        print(f"battleship {metadata.version('discord-battleship')}")
        raise typer.Exit
    if context.invoked_subcommand:
        return
    if load_settings().discord_token is None and sys.stdin.isatty():
        print(
            TOKEN_STEPS.rpartition("\n")[0], "  3. Paste it below. It stays hidden, and is saved to .env.\n", sep="\n"
        )
        if not (typed := getpass.getpass("Token, or just Enter to play right here: ").strip()):
            play()
            return
        save_token(load_settings(discord_token=typed).token())
    run()


@app.command()
def run() -> None:
    """Migrate the database, connect to Discord and serve."""
    settings = load_settings()
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    logging.getLogger("alembic").setLevel(logging.WARNING)
    sys.setswitchinterval(0.001)  # While a thread thinks, the event loop waits this long after each read or write.
    asyncio.run(_serve(settings, settings.token()))


async def _serve(settings: Settings, token: str) -> None:
    from bot.chat.client import BattleshipClient
    from bot.chat.connection import configure_library, serve

    configure_library(settings)
    async with open_service(settings.database_url) as service:
        logging.getLogger("bot").info("Games are stored in %s", service.store.database)
        client = BattleshipClient(service, settings.shard_count, settings.shard_ids)
        async with AsyncExitStack() as extras:
            if settings.metrics_port:
                from bot.hosting.metrics import serving_metrics

                await extras.enter_async_context(serving_metrics(client, settings.metrics_host, settings.metrics_port))
            # What is loaded by now lives for ever. Set aside, it neither slows the collector nor delays it.
            gc.collect()
            gc.freeze()
            await serve(client, token)


@app.command()
def doctor() -> None:
    """Check the settings, the token, the database and the commands, and print the invite link."""
    from bot.hosting.doctor import Doctor

    examiner = Doctor(load_settings())
    logging.disable(logging.WARNING)
    asyncio.run(examiner.examine())
    if examiner.failures:
        raise typer.Exit(examiner.failures[0])


@app.command()
def play(
    rows: Annotated[int, typer.Argument(help="1 to 25")] = 10,
    cols: Annotated[int, typer.Argument(help="1 to 25")] = 10,
    ships: Annotated[int | None, typer.Argument(help="This many three-cell ships")] = None,
    fleet: Annotated[str | None, typer.Option(help="classic, four, russian, or lengths such as 4,3,3,2")] = None,
    opponent: Annotated[
        Literal["solo", "easy", "normal", "hard", "expert"], typer.Option(help="Who fires back")
    ] = "normal",
    origin: Annotated[int, typer.Option(help="The number of the first row and column: 1 or 0")] = 1,
    turns: Annotated[
        Turns, typer.Option(help="streak: a hit earns another shot. salvo: one per ship")
    ] = Turns.ALTERNATE,
    spacing: Annotated[bool | None, typer.Option(help="Ships may not touch. Default: only for russian")] = None,
    seed: Annotated[int | None, typer.Option(help="Make the layouts and the computer repeatable")] = None,
    resume: Annotated[bool, typer.Option("--resume", help="Continue the latest unfinished game")] = False,
) -> None:
    """Play in this terminal."""
    from bot.terminal import Terminal

    rules = make_rules(rows, cols, ships=ships, fleet=fleet, origin=origin, turns=turns, spacing=spacing)

    async def session() -> None:
        async with open_service(load_settings().database_url, None if seed is None else Random(seed)) as service:
            terminal = Terminal(service)
            await terminal.play(await (terminal.resume() if resume else terminal.start(rules, Opponent(opponent))))

    asyncio.run(session())


def main() -> None:
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        app()
    except Fatal as error:
        _leave(error, error.code)
    except StorageError as error:
        _leave(error, Exit.DATABASE)
    except Refusal as error:
        _leave(error, Exit.BAD_INPUT)


def _leave(error: Exception, code: Exit) -> None:
    print(error, file=sys.stderr)
    sys.exit(code)
