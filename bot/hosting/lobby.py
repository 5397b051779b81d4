"""`battleship lobby …`"""

from datetime import UTC, datetime
from typing import Annotated

import typer

from bot.game.lobby.aliases import alias_of
from bot.hosting.beside_the_bot import with_service

app = typer.Typer(help="See whom players have reported, and ban them from playing strangers.", no_args_is_help=True)

PlayerId = Annotated[int, typer.Argument(min=1, max=(1 << 63) - 1, help="As `battleship lobby reports` lists it")]


@app.command()
def reports() -> None:
    """List the reported players, the most reported first."""
    found = with_service(lambda service: service.safety.reports())
    for each in found:
        day = f"{datetime.fromtimestamp(each.last_at, UTC):%Y-%m-%d}"
        # As a literal, so that a name cannot send anything to the terminal.
        who = f"{each.player_id}  {each.name!r} ({alias_of(each.handle)})"
        print(f"{who}: {each.reason}, by {each.reporters}, last on {day}")
    print("Answer each with `battleship lobby ban ID` or `dismiss ID`." if found else "Nobody has been reported.")


@app.command()
def ban(player_id: PlayerId) -> None:
    """Keep a player out of the lobby and this host's tables. They can still play friends and the computer."""
    is_new = with_service(lambda service: service.safety.ban(player_id))
    print(f"{player_id} is banned." if is_new else f"{player_id} was banned already.")


@app.command()
def unban(player_id: PlayerId) -> None:
    """Let a player back in."""
    was_banned = with_service(lambda service: service.safety.unban(player_id))
    print(f"{player_id} is no longer banned." if was_banned else f"{player_id} was not banned.")


@app.command()
def dismiss(player_id: PlayerId) -> None:
    """Delete the reports against a player."""
    with_service(lambda service: service.safety.dismiss(player_id))
    print(f"No report against {player_id} is left.")
