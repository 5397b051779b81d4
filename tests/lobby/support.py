"""People who know nothing of each other."""

from bot.service.core.actor import Actor
from tests.tournaments.support import targets

EVE, FAY, GUS = (Actor(3000 + n, name, 80 + n, (600 + n) << 22) for n, name in enumerate(("Eve", "Fay", "Gus")))


async def paired(service, clock, waiter=EVE, seeker=FAY):
    """Live, with both ready. Returns the duel's id."""
    await service.lobby.wait(waiter)
    game_id = (await service.lobby.search(seeker)).view.id
    for actor in (waiter, seeker):
        await service.duels.ready(actor, game_id)
    return game_id


async def hunt(service, actor, game_id, misses=0):
    """Fires until the fleet is sunk or the duel is decided."""
    match = await service.store.load(game_id)
    water, ships = targets(match, match.seat_of(actor.id))
    for cell in water[:misses] + ships:
        if (view := (await service.games.fire(actor, cell, game_id)).view).status.is_over:
            break
    return view


async def played(service, clock, winner=FAY, loser=EVE):
    """A live duel, in which the winner needs 25 shots. Returns the loser's view."""
    game_id = await paired(service, clock, loser, winner)
    match, shots = await service.store.load(game_id), {}
    for seat, (actor, misses) in enumerate([(loser, 20), (winner, 8)]):
        water, ships = targets(match, seat)
        shots[seat] = actor, iter(water[:misses] + ships)
    turn = match.game.turn
    while True:
        actor, cells = shots[turn]
        view = (await service.games.fire(actor, next(cells), game_id)).view
        if view.status.is_over:
            return (await service.games.read(loser, game_id)).view
        turn = view.turn


async def recorded(service, actor, misses=3):
    """Searches, and plays that duel out. Nobody must be waiting."""
    return await hunt(service, actor, (await service.lobby.search(actor)).view.id, misses)
