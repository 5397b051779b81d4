import json
from io import BytesIO
from random import Random
from zipfile import ZipFile

import aiohttp
import pytest
from pydantic import TypeAdapter

from bot.chat.accounts import export as in_discord
from bot.game.board.rules import Opponent, make_rules
from bot.game.lobby.aliases import alias_of
from bot.game.tournaments.plan import Format
from bot.render.game_records import Game, json_line
from bot.service.accounts import export
from db.core.errors import StorageError
from tests.lobby.support import recorded
from tests.party.support import play_out, started
from tests.support.games import ANN, BOB, CAT, SMALL, finish, lose, solve, win, win_duel
from tests.tournaments.support import begun, sink_a_board
from tests.web.support import Client, http_session, served


async def exported(service, actor):
    lines = [json_line(game) async for game in service.export.games(actor.id)]
    assert [line.count(b"\n") for line in lines] == [1] * len(lines)
    return [TypeAdapter(Game).validate_json(line, strict=True) for line in lines]


async def test_a_game_is_told_in_rows_columns_and_ship_names(service):
    await service.games.start(ANN._replace(name='An"n\n'), make_rules(1, 3, fleet="3", origin=0), Opponent.SOLO)
    for cell in ("0,1", "0,0", "0,2"):
        await service.games.fire(ANN._replace(name='An"n\n'), cell)
    (game,) = await exported(service, ANN)
    shot = {"seat": 0, "row": 1, "ship": "Ship 1"}
    assert game["shots"] == [
        shot | {"turn": 1, "column": 2, "result": "hit"},
        shot | {"turn": 2, "column": 1, "result": "hit"},
        shot | {"turn": 3, "column": 3, "result": "sunk"},
    ]
    own, computer = game["players"]
    assert (own["name"], own["place"], own["guesses"], own["ships"]) == ('An"n\n', 1, 3, None)
    assert computer["ships"] == [{"name": "Ship 1", "cells": [{"row": 1, "column": each} for each in (1, 2, 3)]}]


async def test_every_finished_game_is_there_once_and_no_live_one(service, clock, monkeypatch):
    monkeypatch.setattr(export, "LISTED_AT_ONCE", 3)
    monkeypatch.setattr(export, "GAMES_AT_ONCE", 2)
    ids = [(await win(service, ANN)).id for _ in range(4)]  # In the same second.
    clock.advance(5)
    ids += [(await lose(service, ANN, SMALL, Opponent.HARD)).id, (await win_duel(service, BOB, ANN)).id]
    await win(service, CAT)
    await service.games.start(ANN, SMALL, Opponent.EASY)
    games = await exported(service, ANN)
    assert [game["id"] for game in games] == [str(each) for each in reversed(ids)]
    assert [game["kind"] for game in games] == ["duel", "computer", *["solo"] * 4]
    assert games[1]["players"][1]["level"] == "hard"


async def test_a_daily_that_others_can_still_play_is_sealed(service, clock):
    await solve(service, ANN)
    (today,) = await exported(service, ANN)
    assert today["is_sealed"]
    assert today["players"][0]["guesses"] == 23
    assert '"row"' not in json.dumps(today)
    clock.advance(days=2)
    (later,) = await exported(service, ANN)
    assert len(later["shots"]) == 23


async def test_a_board_of_a_running_race_is_sealed(service, clock):
    race_id = await begun(service, [ANN, BOB], Format.RACE)
    await sink_a_board(service, ANN, race_id)
    (game,) = await exported(service, ANN)
    assert (game["kind"], game["is_sealed"]) == ("race", True)
    assert '"row"' not in json.dumps(game)


async def test_a_party_has_everybodys_shots_and_ships(service):
    view = await play_out(service, await started(service, [ANN, BOB], computers=1), [ANN, BOB])
    (game,) = await exported(service, BOB)
    assert (game["kind"], game["seat"]) == ("party", 1)
    assert [player["name"] for player in game["players"]] == ["Ann", "Bob", None]
    assert [player["place"] for player in game["players"]] == [player.place for player in view.players]
    ships = [ship for player in game["players"] for ship in player["ships"]]
    ship_at = {(cell["row"], cell["column"]): ship["name"] for ship in ships for cell in ship["cells"]}
    assert game["shots"][-1]["turn"] == len(view.rounds)
    for shot in game["shots"]:
        assert shot["ship"] == ship_at.get((shot["row"], shot["column"]))


async def test_a_stranger_is_an_alias_and_the_rest_of_their_recording_stays_secret(service):
    await recorded(service, BOB, misses=13)
    await service.lobby.search(ANN)
    await finish(service, ANN)
    (game,) = await exported(service, ANN)
    rival = game["players"][1]
    assert rival["name"] == alias_of((await service.profiles.person(player_id=BOB.id)).handle)
    assert rival["is_recording"]
    assert len([shot for shot in game["shots"] if shot["seat"] == 1]) in (16, 17)
    assert "Bob" not in json.dumps(game)


async def test_a_rival_who_was_forgotten_has_no_name(service):
    await win_duel(service, ANN, BOB)
    await service.account.forget(BOB)
    (game,) = await exported(service, ANN)
    assert [(player["kind"], player["name"]) for player in game["players"]] == [("person", "Ann"), ("erased", None)]


async def test_the_site_sends_only_ones_own(service):
    await win(service, ANN)
    await win(service, BOB)
    async with served(service) as address, http_session() as http:
        ann = Client(address, http)
        assert (await ann.send("GET", "api/export")).status == 401
        await ann.enter(await service.sign_in.new_link(ANN))
        response = await ann.send("GET", "api/export")
        assert response.headers["Content-Disposition"] == 'attachment; filename="battleship-games.jsonl"'
        assert [json.loads(line) for line in (await response.text()).splitlines()] == await exported(service, ANN)


@pytest.mark.logs_errors
async def test_a_download_that_breaks_off_does_not_pass_for_whole(service, monkeypatch):
    await win(service, ANN)

    async def one_and_a_failure(player_id, real=service.export.games):
        async for game in real(player_id):
            yield game
        raise StorageError("gone")

    monkeypatch.setattr(service.export, "games", one_and_a_failure)
    async with served(service) as address, http_session() as http:
        ann = Client(address, http)
        await ann.enter(await service.sign_in.new_link(ANN))
        with pytest.raises(aiohttp.ClientError):
            await ann.send("GET", "api/export")


async def test_discord_sends_a_private_file(server, ann):
    settings = await ann.slash("settings")
    assert "no finished game" in (await ann.press(settings, "My games as a file")).text
    await ann.win_quickly()
    seen = await ann.press(settings, "My games as a file")
    (file,) = seen.message.attachments
    assert seen.private
    assert seen.text == "1 finished game, as JSON Lines."
    assert file.filename == "battleship-games.jsonl"
    assert [json.loads(await file.read())] == await exported(server.service, ann.actor)


async def test_past_discords_limit_the_parts_hold_every_game_once(server, ann, monkeypatch):
    ids = [str((await win(server.service, ann.actor)).id) for _ in range(5)]
    noise = Random(1)  # So that the compressor has something to write.

    def large_line(game):
        return json.dumps([str(game.bookmark.game_id), noise.randbytes(100_000).hex()]).encode() + b"\n"

    monkeypatch.setattr(in_discord, "json_line", large_line)
    monkeypatch.setattr(in_discord, "MOST_BYTES", 350_000)
    seen, lines, parts = await ann.slash("settings"), [], 0
    while label := next((each for each in seen.buttons if each in ("My games as a file", "Older games")), None):
        seen = await ann.press(seen, label)
        (file,) = seen.message.attachments
        data = await file.read()
        assert len(data) <= 350_000
        parts += 1
        lines += (
            ZipFile(BytesIO(data)).read(file.filename[:-4]) if file.filename.endswith(".zip") else data
        ).splitlines()
    assert parts == 3
    assert [json.loads(line)[0] for line in lines] == ids[::-1]
