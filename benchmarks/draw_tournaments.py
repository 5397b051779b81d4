"""Screenshots of a tournament's messages at phone width.

Run as `python -m benchmarks.draw_tournaments FOLDER`. See phone.py for what it needs.
"""

import asyncio
import sys
from pathlib import Path
from random import Random

from benchmarks.draw_screens import Screens
from benchmarks.phone import phone_of, simulated_server
from bot.service.core.actor import Actor
from tests.support.chat import Person, Server
from tests.support.games import run_due
from tests.tournaments.support import beat, sink_a_board
from tests.tournaments.test_chat import posted

NAMES = ("Bob", "Admiral Longname the Third", "太郎", "Zoë 🌸", "**cat**", "Дмитрий", "Priya", "xX_sinker_Xx")
SMALL = {"rows": 5, "cols": 5, "fleet": "2"}


async def wait(server: Server, seconds: int = 4) -> None:
    for wait_s in (seconds, 4):
        await server.env.advance_time(wait_s)
        await run_due(server.service)


async def fill(ann: Person, players: int) -> tuple[int, list[Actor]]:
    """Joins Ann and enough others to the newest tournament."""
    server = ann.server
    names = [*NAMES, *(f"Sailor {number}" for number in range(len(NAMES) + 2, players + 1))]
    field = [ann.actor, *(ann.actor._replace(id=100 + n, name=name) for n, name in enumerate(names[: players - 1]))]
    tournament_id = (await server.service.tournaments.listed(server.guild.id))[0].id
    for player in field:
        await server.service.entries.join(player, tournament_id)
    await wait(server)
    return tournament_id, field


async def decide(server: Server, tournament_id: int, field: list[Actor], games: int) -> None:
    """Ann wins hers, and the others go either way."""
    rng, by_id = Random(3), {player.id: player for player in field}
    for _ in range(games):
        tournament = await server.service.tournaments.read(tournament_id)
        assert tournament.bracket
        seeds = sorted(
            tournament.bracket.rivals(tournament.bracket.under_way()[0]), key=lambda seed: seed > 1 and rng.random()
        )
        await beat(server.service, *(by_id[tournament.seeded(seed).player_id or 0] for seed in seeds))
        await run_due(server.service)
    await wait(server)


async def knockouts(ann: Person) -> Screens:
    server = ann.server
    for players, best_of, games in ((2, 1, 1), (5, 3, 5), (16, 1, 10), (64, 1, 3)):
        options = {"best-of": best_of, "start": "tomorrow 18:00", **SMALL}
        created = await ann.slash("tournament create", name=f"Friday Cup {players}", format="knockout", **options)
        message = posted(server)[-1]
        tournament_id, field = await fill(ann, players)
        if players == 5:
            yield "created", created
            yield "open", message
            yield "joined", await ann.press(message, "Join")
        await ann.slash("tournament start")
        await decide(server, tournament_id, field, games)
        yield f"bracket-{players}", message
        if players == 2:
            yield "champion", posted(server)[-1]
            continue
        if players == 16:
            yield "own-bracket", await ann.press(message, "My standing")
            yield "own-game", await ann.slash("board", game=str((await server.service.games.live(ann.actor))[0].id))
        if players == 64:
            yield "last-16", await ann.press(message, "Last 16")
            yield "cancel", await ann.slash("tournament cancel")
        await server.service.tournaments.cancel(ann.actor, server.guild.id, tournament_id)
        await wait(server)


async def a_race(ann: Person) -> Screens:
    server = ann.server
    await ann.slash("tournament create", name="Weekend Dash", format="race", boards=2, deadline="10m", **SMALL)
    message = posted(server)[-1]
    race_id, field = await fill(ann, 14)
    yield "race-open", message
    await ann.slash("tournament start")
    yield "race-begun", posted(server)[-1]
    for misses, player in enumerate(field[1:9] + field[1:5]):
        await sink_a_board(server.service, player, race_id, misses)
    await wait(server)
    yield "race", message
    yield "race-board", await ann.press(message, "Play")
    yield "race-board-end", (end := await ann.sink_everything())
    await ann.press(end, "Next board")
    yield "race-resign", (question := await ann.slash("exit"))
    yield "race-last-end", await ann.press(question, "Yes, resign")
    await wait(server, 600)
    yield "race-result", await ann.slash("tournament show")
    yield "stats", await ann.slash("stats")


async def main(folder: Path) -> None:
    async with simulated_server() as server:
        ann = server.join("Ann", admin=True)
        async with phone_of(server, ann.member) as phone:
            for screens in (knockouts(ann), a_race(ann)):
                async for name, seen in screens:
                    await phone.shoot(seen, folder / f"{name}.png")
                    print(name, flush=True)


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
