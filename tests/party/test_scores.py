"""Nothing hidden decides a party."""

from random import Random

from bot.game.board.grid import cells_of
from bot.game.party.view import view_of_party
from tests.party.test_chat import begin, wait
from tests.party.test_rules import after_rounds, begun


def test_a_score_changes_only_by_the_hits_that_everybody_sees():
    rng, party = Random(1), begun(5)
    expected = [540] * 5
    while not party.status.is_over:
        party = after_rounds(party, 1, rng)
        view = view_of_party(party, None)
        for landing in (each for each in view.last_round if each.hit):
            expected[landing.hit.owner] -= 60
            for seat in landing.shooters:
                expected[seat] += landing.points_each
        assert [player.points for player in view.players] == expected


async def test_discord_shows_what_is_afloat_and_sets_off_what_happened_to_the_reader(server, clock, ann, bob, admin):
    party_id, message, boards = await begin(server, (ann, bob, admin))
    assert boards[0].text.count("(⛵540)") == 3

    sea = (await server.service.store.load_party(party_id)).sea
    for person, victim in ((ann, 1), (bob, 2), (admin, 0)):
        await server.service.parties.pick(person.actor, party_id, cells_of(sea.fleet(victim)[0])[0])
    await wait(server, clock, 2)
    won, lost = (line for line in boards[0].text.splitlines() if line.startswith("**💥"))
    assert "Ann hit Bob's Battleship (+60)" in won
    assert "Admin hit your Battleship (-60)" in lost
    assert boards[0].text.count(" hit ") == 3
    assert message.text.count("(⛵480)") == 3
    assert "**💥" not in message.text
