"""The `battleship` program: its commands, and how each ends.

Each command imports its front end itself, so that `play` does not wait for discord.py to load.
"""

import asyncio
import getpass
import io
import logging
import sys
from importlib import metadata
from random import Random
from typing import Annotated, Literal

import typer

from bot.exits import Exit, Fatal
from bot.game.board.rules import Opponent, Rules, Turns, make_rules
from bot.game.errors import Refusal
from bot.hosting import bots, database, lobby
from bot.hosting.certificates import borrow_system_certificates
from bot.hosting.findings import warned_settings
from bot.service.service import open_service
from bot.settings.settings import TOKEN_STEPS, load_settings, save_token
from db.core.errors import StorageError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
app.add_typer(database.app, name="db")
app.add_typer(lobby.app, name="lobby")
app.add_typer(bots.app, name="bots")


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
    settings = load_settings()
    if settings.discord_token is None and settings.web_url is None and sys.stdin.isatty():
        print(
            TOKEN_STEPS.rpartition("\n")[0], "  3. Paste it below. It stays hidden, and is saved to .env.\n", sep="\n"
        )
        typed = _ask_for_token()
        if typed.lower() in ("w", "web"):
            web()
            return
        if not typed:
            play()
            return
        save_token(load_settings(discord_token=typed).token())
    run()


def _ask_for_token() -> str:
    """Asks again after a paste that went wrong."""
    while True:
        typed = getpass.getpass("Token, or w to play in your browser, or just Enter to play right here: ").strip()
        try:
            load_settings(discord_token=typed)
        except Fatal as error:
            print(error, file=sys.stderr)
        else:
            return typed


@app.command()
def run() -> None:
    """Migrate the database, connect to Discord and serve. With WEB_URL and no token, serve the site alone."""
    from bot.hosting.serving import run_bot, run_site_alone

    settings = warned_settings()
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    logging.getLogger("alembic").setLevel(logging.WARNING)
    sys.setswitchinterval(0.001)  # While a thread thinks, the event loop waits this long after each read or write.
    is_site_alone = settings.web_url is not None and settings.discord_token is None
    asyncio.run(run_site_alone(settings) if is_site_alone else run_bot(settings, settings.token()))


@app.command()
def web(
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="Default: 8765, or any free one")] = None,
    browser: Annotated[bool, typer.Option(help="Open the link in a browser")] = True,
) -> None:
    """Play in a browser on this computer. Needs no token."""
    from bot.web.local import serve_locally

    async def session() -> None:
        async with open_service(warned_settings().database_url) as service:
            await serve_locally(service, port, open_browser=browser)

    asyncio.run(session())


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
    from bot.terminal.language import in_players_language
    from bot.terminal.loop import Terminal

    async def session(rules: Rules) -> None:
        async with open_service(warned_settings().database_url, None if seed is None else Random(seed)) as service:
            terminal = Terminal(service)
            await terminal.play(await (terminal.resume() if resume else terminal.start(rules, Opponent(opponent))))

    with in_players_language():
        rules = make_rules(rows, cols, ships=ships, fleet=fleet, origin=origin, turns=turns, spacing=spacing)
        asyncio.run(session(rules))


def main() -> None:
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    borrow_system_certificates()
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
