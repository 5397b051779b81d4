"""What reaches many members at once takes no more statements than for a few."""

from bot.service.core.actor import Actor
from db.standings import members
from tests.standings.test_service import everyone
from tests.support.games import ANN, BOB, CAT, CHANNEL, GUILD, STANDARD, query, win, win_duel

RIVALS = [Actor(2000 + n, f"Rival {n}", CHANNEL, GUILD) for n in range(2)]


async def ratings(service):
    return dict(await query(service, "SELECT player_id, mu FROM ratings"))


async def test_a_ban_takes_as_many_statements_for_many_duels_as_for_one(service, statements):
    await win_duel(service, RIVALS[0], BOB)
    for rival in RIVALS:
        await win_duel(service, rival, ANN)
    await service.admin.ban(CAT, GUILD, CAT.id)  # The first ban also makes the key for digests.
    counts = []
    for player in (BOB, ANN):
        statements.clear()
        await service.admin.ban(CAT, GUILD, player.id)
        counts.append(len(statements))
    assert counts[0] == counts[1]


async def test_a_ban_takes_back_all_that_one_rival_gained(service):
    for _ in range(2):
        await win_duel(service, BOB, ANN)
    await service.admin.ban(CAT, GUILD, ANN.id)
    assert round((await ratings(service))[BOB.id]) == 1000


async def test_an_export_comes_in_batches_from_one_statement(service, statements, monkeypatch):
    monkeypatch.setattr(members, "MEMBERS_AT_ONCE", 2)
    for player in (ANN, BOB, CAT):
        await win(service, player, STANDARD)
    statements.clear()
    _, batches = await service.standings.everyone(GUILD, None)
    assert [len(batch) async for batch in batches] == [2, 1]
    assert len([sql for sql in statements if "FROM standings" in sql]) == 1


async def test_an_export_of_the_standard_board_has_best_games_and_ratings(service):
    await service.admin.set_up(GUILD, {"standard_only": True})
    await win(service, CAT, STANDARD, misses=20)
    await win_duel(service, BOB, ANN)
    found = {member.name: (member.best, member.rated_duels) for member in await everyone(service)}
    assert found == {"Cat": (37, 0), "Bob": (None, 1), "Ann": (None, 1)}
