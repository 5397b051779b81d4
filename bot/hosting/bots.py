"""`battleship bots …`"""

import sys
from collections.abc import Awaitable, Callable
from typing import Annotated, TypeVar

import typer

from bot.exits import Exit, Fatal
from bot.game.match.states import Person
from bot.hosting.beside_the_bot import with_service
from bot.render.bots import mean_guesses, rung_name
from bot.service.bots.accounts import NewToken
from bot.service.service import Service
from db.bots.records import StoredBot

app = typer.Typer(help="Make and manage the host's own bots, which play through the API.", no_args_is_help=True)

Name = Annotated[str, typer.Argument(help="The bot's name")]
Answer = TypeVar("Answer")


@app.command()
def add(name: Name) -> None:
    """Make a bot, and print its token."""
    _show(with_service(lambda service: service.bots.create(None, name)))


@app.command("list")
def list_bots() -> None:
    """List the host's own bots, and then the ladder, with the ids that `lobby ban` takes."""

    async def work(service: Service) -> None:
        for bot in await service.bots.of(None):
            run, *_ = await service.ladder.runs(bot)
            boards = f"{run.figure.boards} boards, {mean_guesses(run.figure)}" if run.figure.boards else "no boards"
            state = f"version {run.version}, {boards}"
            print(f"{bot.player.name!r}: {state}{'' if bot.has_token else ', no token'}")
        print("The ladder:")
        for rung in await service.ladder.rungs(None):
            known_by = f"  (id {rung.who.id})" if isinstance(rung.who, Person) else ""
            print(f"{rung.place:3}. {mean_guesses(rung.figure)}  {rung_name(rung, repr)}{known_by}")

    with_service(work)


@app.command()
def token(name: Name) -> None:
    """Print a new token. The old one stops working."""
    _show(_with_bot(name, lambda service, bot: service.bots.new_token(None, bot.player.handle)))


@app.command()
def revoke(name: Name) -> None:
    """Stop a bot's token from working. The bot keeps its place."""
    _with_bot(name, lambda service, bot: service.bots.revoke(None, bot.player.handle))
    print(f"{name!r} has no token now.")


@app.command()
def fresh_start(name: Name) -> None:
    """Count a bot's next boards as a new version. Its earlier versions stay on its page."""
    _with_bot(name, lambda service, bot: service.bot_boards.start_afresh(bot))
    print(f"{name!r} begins a new version.")


@app.command()
def delete(name: Name) -> None:
    """Delete a bot, with its games."""
    _with_bot(name, lambda service, bot: service.bots.delete(None, bot.player.handle))
    print(f"{name!r} is deleted.")


def _with_bot(name: str, work: Callable[[Service, StoredBot], Awaitable[Answer]]) -> Answer:
    async def find_first(service: Service) -> Answer:
        for bot in await service.bots.of(None):
            if bot.player.name.casefold() == name.strip().casefold():
                return await work(service, bot)
        raise Fatal(f"The host has no bot named {name!r}. `battleship bots list` shows them.", Exit.BAD_INPUT)

    return with_service(find_first)


def _show(made: NewToken) -> None:
    """Only the token goes to the standard output, so that a script can take it."""
    print(f"This is the token of {made.bot.player.name!r}. It is shown only now:", file=sys.stderr)
    print(made.token)
