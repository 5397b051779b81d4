"""No fault of the bot's, its database's or Discord's decides a game."""

import asyncio
import re
from functools import partial
from random import Random

import pytest

from bot.game.tournaments.tournament import Stage
from db.core.records import Job
from tests.jobs.troubles import STEP_S, THINKING_S, Attentive, Host, Hunter, PartyGoer
from tests.lobby.support import EVE, recorded
from tests.lobby.test_chat import find
from tests.party.support import play_out
from tests.party.test_chat import begin as begin_party
from tests.party.test_chat import target_for
from tests.support.games import query, stored
from tests.tournaments.test_chat import TINY, posted

pytestmark = pytest.mark.logs_errors
LINE = {"rows": 1, "cols": 5, "fleet": "3"}


@pytest.fixture
async def host(server, clock, sqlite_url):
    host = Host(server, clock, sqlite_url)
    await host.step()
    yield host
    await host.aclose()


async def duel_on_the_clock(ann, bob):
    """The first player has hit, so the second would now lose on time. Returns the board and both, in that order."""
    board = await ann.slash("duel", opponent=bob, clock="2m")
    await bob.press(board, "Accept")
    for person in (ann, bob):
        await person.press(board, "Ready")
    first, second = (bob, ann) if (await stored(ann.server.service, ann.actor)).game.turn else (ann, bob)
    await first.tap(board, (await first.ships())[0])
    return board, first, second


async def knockout(host, admin, players, **options):
    await admin.slash("tournament create", name="Cup", format="knockout", clock="2m", **(TINY | options))
    message = posted(host.server)[-1]
    for person in players:
        await person.press(message, "Join")


async def endings(host):
    return [ending for (ending,) in await query(host.server.service, "SELECT ending FROM games ORDER BY id")]


async def the_tournament(host):
    (found,) = await host.server.service.tournaments.listed(host.server.guild.id, with_past=True)
    return found


async def test_a_locked_database_stops_the_clock(host, ann, bob):
    await duel_on_the_clock(ann, bob)
    await host.wait(80)
    with host.locked():
        await host.wait(60)
    await host.wait(20)
    assert await endings(host) == [None]
    await host.wait(120)
    assert await endings(host) == ["timed_out"]


async def test_minutes_of_500_with_the_gateway_up_lose_no_game(host, ann, bob):
    await duel_on_the_clock(ann, bob)
    with host.answering(500):
        await host.wait(300)
    await host.wait(60)
    assert await endings(host) == [None]
    await host.wait(240)
    assert await endings(host) == ["timed_out"]


@pytest.mark.parametrize(("status", "seconds"), [(403, 60), (500, 1000)])
async def test_a_pairing_that_begins_during_trouble_gets_its_board_and_its_time(host, admin, ann, bob, status, seconds):
    await knockout(host, admin, (ann, bob), start="1m")
    await host.wait(50)
    with host.answering(status):
        await host.wait(seconds)
    await host.wait(120)
    assert sum("Ann: placing ships" in text for text in host.texts()) == 1
    assert sum("your tournament game against" in text for text in host.texts()) == 2
    await host.wait(600)
    assert await endings(host) == [None]


async def test_a_race_that_ends_during_403_still_shows_its_champion(host, admin, ann):
    await admin.slash("tournament create", name="Dash", format="race", boards=1, deadline="10m", **TINY)
    await admin.slash("tournament start")
    await host.wait(10)
    await ann.press(posted(host.server)[-1], "Play")
    await ann.sink_everything()
    await host.wait(570)
    with host.refusing():
        await host.wait(60)
    await host.wait(70)
    assert sum("Champion" in text for text in host.texts()) == 2  # The standing, and the announcement.


async def test_a_series_goes_on_in_the_channel_when_its_thread_is_deleted(host, admin, ann, bob):
    await knockout(host, admin, (ann, bob), **{"best-of": 3})
    await admin.slash("tournament start")
    await host.wait(10)
    (thread,) = host.server.channel.threads
    host.server.env.backend.delete_channel(thread.id)
    await host.server.service.games.resign(bob.actor, (await host.server.service.games.live(bob.actor))[0].id)
    await host.wait(60)
    assert any("Ann: placing ships" in seen.text and "1–0" in seen.text for seen in posted(host.server))


async def test_a_knockout_whose_start_was_missed_waits_for_the_same_hour(host, admin, ann, bob):
    await knockout(host, admin, (ann, bob), start="1h")
    planned = (await the_tournament(host)).plan.starts_at
    host.clock.advance(9 * 3600)
    await host.restart()
    await host.wait(20)
    cup = await the_tournament(host)
    assert cup.stage == Stage.OPEN
    assert cup.plan.starts_at == planned + 86_400
    assert "I have put it off" in host.texts()[-1]


async def test_a_race_gets_back_the_time_that_the_bot_was_down(host, admin):
    await admin.slash("tournament create", name="Dash", format="race", deadline="1h", **TINY)
    await admin.slash("tournament start")
    await host.wait(20)
    host.clock.advance(5 * 3600)
    await host.restart()
    await host.wait(10)
    race = await the_tournament(host)
    assert race.stage is Stage.RUNNING
    assert race.plan.ends_at - host.clock() == pytest.approx(3600, abs=60)


async def test_a_clock_that_jumps_a_month_and_is_corrected_leaves_no_deadline_there(host, ann, bob):
    await duel_on_the_clock(ann, bob)
    for days in (30, -30):
        host.clock.advance(days=days)
        await host.wait(20)
    await host.restart()
    await host.wait(240)
    assert await endings(host) == ["timed_out"]


async def test_jobs_asleep_in_one_channels_rate_limit_hold_up_no_other(service, monkeypatch):
    monkeypatch.setattr("bot.service.jobs.scheduler.LONGEST_STAY_S", 0.01)
    rang, now = asyncio.Event(), service.store.now()

    async def ring(job):
        rang.set()

    service.scheduler.handle("asleep", lambda job: asyncio.Event().wait(), after_reply=True)
    service.scheduler.handle("ring", ring)
    await service.store.schedule(*(Job("asleep", str(n), now - 1) for n in range(70)), Job("ring", "", now))
    running = asyncio.create_task(service.scheduler.run())
    await asyncio.wait_for(rang.wait(), 30)
    running.cancel()
    await asyncio.wait([running])


def opened_dms(host):
    sent = [request.json for request in host.server.env.http_requests if request.path == "/users/@me/channels"]
    return [int(body["recipient_id"]) for body in sent]


async def a_refused_notice(host):
    with host.answering(403, (f"/channels/{host.server.channel.id}/*", "/webhooks/*"), code=50001):
        await host.wait(30)


async def is_asked_about_dms(person):
    return any("by DM" in message.content for message in (await person.slash("games")).result.followups)


async def test_a_notice_that_its_channel_refuses_brings_one_question_and_no_dm(host, ann, bob):
    _, first, second = await duel_on_the_clock(ann, bob)
    await a_refused_notice(host)
    await host.restart()
    assert not await is_asked_about_dms(first)
    assert await is_asked_about_dms(second)
    await a_refused_notice(host)
    assert not await is_asked_about_dms(second)
    assert opened_dms(host) == []


async def test_whoever_agrees_gets_the_refused_notice_by_dm(host, ann, bob):
    _, _, second = await duel_on_the_clock(ann, bob)
    await a_refused_notice(host)
    question = (await second.slash("games")).aside
    assert question.private
    await second.press(question, "DM me")
    await a_refused_notice(host)
    assert opened_dms(host) == [second.actor.id]


async def test_whoever_has_chosen_mentions_is_neither_asked_nor_sent_a_dm(host, ann, bob):
    _, _, second = await duel_on_the_clock(ann, bob)
    await second.slash("settings", notices="mention")
    await a_refused_notice(host)
    assert not await is_asked_about_dms(second)
    assert opened_dms(host) == []


async def test_a_partys_refused_notice_is_tried_again(host, ann, bob, admin):
    await begin_party(host.server, (ann, bob, admin), round="1h")
    await a_refused_notice(host)
    await host.wait(30)
    assert sum("time to pick" in text for text in host.texts()) == 1
    assert await is_asked_about_dms(bob)


async def test_a_duel_that_ends_during_minutes_of_403_still_shows_its_result(host, ann, bob):
    board, _, second = await duel_on_the_clock(ann, bob)
    with host.refusing():
        await host.server.service.games.resign(second.actor)
        await host.wait(240)
    await host.wait(70)
    assert "'s turn" not in board.text


async def test_a_party_that_ends_during_minutes_of_403_still_shows_its_result(host, ann, bob, admin):
    party_id, message, _ = await begin_party(host.server, (ann, bob, admin))
    with host.refusing():
        await play_out(host.server.service, party_id, [ann.actor, bob.actor, admin.actor])
        await host.wait(240)
    await host.wait(70)
    assert "The winner" in message.text


async def test_a_round_that_begins_while_the_partys_message_is_refused_gets_its_time_back(host, ann, bob, admin):
    party_id, *_ = await begin_party(host.server, (ann, bob, admin), round="2m")
    with host.refusing():
        for person in (ann, bob, admin):
            await person.fire(await target_for(host.server, party_id, person))
        await host.wait(100)
    await host.wait(100)
    assert await query(host.server.service, "SELECT round FROM party_shots WHERE cell IS NULL") == []


async def test_entrants_whose_call_is_refused_are_asked_about_dms(host, admin, ann, bob):
    await knockout(host, admin, (ann, bob), start="1h")
    host.clock.advance(1790)
    await a_refused_notice(host)
    assert await is_asked_about_dms(ann)


async def test_a_notice_links_to_the_board_that_replaced_its_own(host, ann, bob):
    board, _, second = await duel_on_the_clock(ann, bob)
    await host.wait(30)
    again = await second.press(await second.press(board, "My fleet"), "Post the board")
    await host.wait(10)
    (notice,) = (text for text in host.texts() if "it is your turn" in text)
    assert notice.endswith(f"/{again.message.id}")


async def test_a_deleted_board_gives_its_turn_back_but_cannot_stall_the_game(host, ann, bob):
    async def delete_the_board_and_wait():
        (board,) = (seen for _, seen in host.messages() if "'s turn" in seen.text)
        host.server.env.backend.delete_message(host.server.channel.id, board.message.id)
        await host.wait(100)
        return await endings(host)

    await duel_on_the_clock(ann, bob)
    assert [await delete_the_board_and_wait() for _ in range(4)] == [[None]] * 4
    assert await delete_the_board_and_wait() == ["timed_out"]


def a_trouble(host, rng):
    boards = [(place, seen) for place, seen in host.messages() if re.search("'s turn|Still to pick", seen.text)]
    if boards and rng.random() < 0.3:  # From then on, that message answers 404.
        place, board = rng.choice(boards)
        if place is not host.server.channel or rng.random() < 0.5:
            host.server.env.backend.delete_message(place.id, board.message.id)
    troubles = (host.refusing, partial(host.answering, 429), partial(host.answering, 500), host.locked, host.killed)
    return rng.choice(troubles)()


async def under_trouble(host, rng, look):
    """Calm and trouble take turns until every game and tournament is over. Players `look` while the bot is up."""
    server = host.server

    async def play(seconds):
        for _ in range(seconds // STEP_S):
            await host.step()
            if not host.is_down:
                await look()

    for _ in range(40):
        await play(rng.randrange(30, 120))
        with a_trouble(host, rng):
            await play(rng.randrange(20, 240))
            was_killed = host.is_down
        if was_killed:
            await host.restart()
        if not await server.service.tournaments.listed(server.guild.id) and None not in await endings(host):
            break
    await play(120)


def each_looks(host, players):
    async def look():
        texts = host.texts()
        for player in players:
            await player.look(texts)

    return look


SEEDS = [pytest.param(seed, marks=pytest.mark.slow) for seed in range(20)]

# Players who do not stop to think keep the run in `make test` short.
RUNS = [(0, 0), *(pytest.param(seed, THINKING_S, marks=pytest.mark.slow) for seed in range(10))]


@pytest.mark.parametrize("seed", SEEDS)
async def test_under_random_trouble_no_attentive_player_loses_on_time_and_every_result_shows(host, admin, seed):
    rng, server = Random(seed), host.server
    people = [server.join(name) for name in ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay")]
    await knockout(host, admin, people[:4], start="2m", **LINE)
    await admin.slash("tournament create", name="Dash", format="race", boards=1, deadline="10m", **TINY)
    await admin.slash("tournament start", name="Dash")
    await host.wait(10)
    await admin.press(posted(server)[-1], "Play")
    await admin.sink_everything()
    await people[5].press(await people[4].slash("duel", clock="2m", **LINE), "Accept")
    players = [Attentive(host, person) for person in people]

    async def look():
        for player in players:
            await player.look()

    await under_trouble(host, rng, look)

    assert await endings(host) == ["sunk"] * 5
    assert sum("You have won!" in text for text in host.texts()) == 4
    assert sum("Champion:" in text for text in host.texts()) == 4  # Two standings and two announcements.


@pytest.mark.parametrize(("seed", "thinking_s"), RUNS)
async def test_under_random_trouble_nobody_misses_a_partys_round(host, ann, bob, admin, seed, thinking_s):
    people = ann, bob, admin
    party_id, *_ = await begin_party(host.server, people, round="2m")
    players = [PartyGoer(host, each, party_id, thinking_s) for each in people]
    await under_trouble(host, Random(seed), each_looks(host, players))

    assert await query(host.server.service, "SELECT round, seat FROM party_shots WHERE cell IS NULL") == []
    assert sum("The winner" in text and "party is over" not in text for text in host.texts()) == 1
    assert sum("party is over" in text for text in host.texts()) <= 1
    assert not any("time to pick" in text for text in host.texts())
    assert opened_dms(host) == []


@pytest.mark.parametrize(("seed", "thinking_s"), RUNS)
async def test_under_random_trouble_private_hunts_lose_no_shot_and_no_result(host, admin, ann, bob, seed, thinking_s):
    """A league, a duel at their own pace, and one against a recording."""
    server, square = host.server, {"rows": 4, "cols": 4, "fleet": "4,3,2"}
    cat, dan, fay = (server.join(name) for name in ("Cat", "Dan", "Fay"))
    await admin.slash("tournament create", name="League", format="league", boards=1, deadline="1h", **square)
    await admin.slash("tournament start")
    await host.wait(10)
    standing = posted(server)[-1]
    for person in (cat, dan):
        await person.press(standing, "Play")
    await admin.slash("tournament edit", close=True)
    challenge = await ann.slash("duel", opponent=bob, pace="own", clock="1h", **square)
    await bob.press(challenge, "Accept")
    await recorded(server.service, EVE)
    await find(fay)
    games = {each: await stored(server.service, each.actor) for each in (ann, bob, cat, dan, fay)}
    hunters = [Hunter(host, person, game.id, thinking_s) for person, game in games.items()]
    await under_trouble(host, Random(seed), each_looks(host, hunters))

    assert await endings(host) == ["sunk"] * 5
    assert all(hunter.answered for hunter in hunters)
    assert [await hunter.lost_shots() for hunter in hunters] == [set()] * 5
    assert sum("You have won!" in text for text in host.texts()) == 1
    assert sum("Champion:" in text for text in host.texts()) == 2  # The standing, and the announcement.
    assert opened_dms(host) == []
