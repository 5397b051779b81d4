"""Parties played through the service."""

from bot.game.board.grid import cells_of, union
from tests.support.games import ANN, BOB, CAT


async def started(service, players=(ANN, BOB, CAT), computers=0, round_s=30):
    host, *others = players
    party_id = (await service.parties.gather(host, round_s)).id
    for player in others:
        await service.parties.join(player, party_id)
    for _ in range(computers):
        await service.parties.change_computers(host, party_id, add=True)
    await service.parties.start(host, party_id)
    return party_id


async def sure_hit(service, party_id, player_id):
    """Another's unhit ship, or else any cell that the player may pick."""
    party = await service.store.load_party(party_id)
    sea = party.sea
    allowed = sea.chart.untried & ~union(sea.fleet(party.find_seat(player_id)))
    return cells_of(allowed & union(sea.ships) or allowed)[0]


async def play_out(service, party_id, players):
    while True:
        for player in players:
            view = await service.parties.pick(player, party_id, await sure_hit(service, party_id, player.id))
            if view.status.is_over:
                return view
