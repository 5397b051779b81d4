"""People who know nothing of each other."""

from bot.service.core.actor import Actor
from tests.tournaments.support import targets

EVE, FAY, GUS = (Actor(3000 + n, name, 80 + n, (600 + n) << 22) for n, name in enumerate(("Eve", "Fay", "Gus")))


async def paired(service, clock, offerer=EVE, seeker=FAY):
    """At their own pace. Returns the duel's id."""
    await service.lobby.search(offerer)
    clock.advance(200)
    return (await service.lobby.search(seeker)).view.id


async def hunt(service, actor, game_id, misses=0):
    """Fires until the fleet is sunk or the duel is decided."""
    match = await service.store.load(game_id)
    water, ships = targets(match, match.seat_of(actor.id))
    for cell in water[:misses] + ships:
        if (view := (await service.games.fire(actor, cell, game_id)).view).status.is_over:
            break
    return view


async def played(service, clock, winner=FAY, loser=EVE):
    game_id = await paired(service, clock, loser, winner)
    await hunt(service, winner, game_id, misses=8)
    return await hunt(service, loser, game_id, misses=20)
