import asyncio
from hashlib import sha256

import pytest

from bot.game.board.rules import Opponent
from db.core.errors import StorageError
from tests.support.games import ANN, BOB, SMALL, start_duel
from tests.web.support import hidden_cells, on_sqlite_alone

pytestmark = on_sqlite_alone()


async def refusal(client, path, **body):
    answer = await client.send("POST", f"api/{path}", body)
    return answer.status, (await answer.json())["error"]


async def test_a_whole_game_with_its_proof_review_and_record(service, ann):
    game = await ann.post("games", opponent="solo")
    commitment, (hits, misses) = game["commitment"], await hidden_cells(service, game["id"])
    game = await ann.fire(game, misses[0])
    assert (game["target"]["misses"], game["news"][0]["kind"], game["own"]) == ([misses[0]], "miss", None)
    for cell in hits:
        game = await ann.fire(game, cell)
    assert game["result"]["headline"] == "You have won!"
    assert game["result"]["lines"][0] == "18 guesses, 94% accuracy."
    assert sha256(game["proof"].encode()).hexdigest() == commitment

    review = await ann.get(f"games/{game['id']}/review")
    assert [shot["cell"] for shot in review["shots"]] == [misses[0], *hits]
    assert [shot["ship"] for shot in review["shots"][:7]] == [None, 0, 0, 0, 0, 0, 1]
    for shot in review["shots"][2], review["shots"][-1]:
        chances = (await ann.get(f"games/{game['id']}/heat/{shot['volley']}"))["chances"]
        assert chances[shot["cell"]] == pytest.approx(shot["chance"], abs=1e-4)

    home = await ann.get("home")
    assert {"label": "Fewest guesses", "value": "18"} in home["record"]
    assert [(past["id"], past["won"]) for past in home["finished"]] == [(game["id"], True)]
    assert (await service.standings.stats(ANN.guild_id, ANN.id)).by_wins.place == 1


async def test_a_shot_sent_twice_is_fired_once(ann):
    game = await ann.post("games")
    path, volleys = f"api/games/{game['id']}/fire", [{"stamp": game["stamp"], "cells": [cell]} for cell in (0, 0, 1)]
    answers = await asyncio.gather(*(ann.send("POST", path, volley) for volley in volleys))
    assert sorted(answer.status for answer in answers) == [200, 409, 409]
    assert (await ann.get(f"games/{game['id']}"))["stamp"] == "2"


@pytest.mark.slow
async def test_every_rule_can_be_chosen_and_played_again(service, ann):
    options = {"rows": 25, "cols": 24, "ships": 50, "origin": 0, "turns": "salvo", "spacing": False}
    game = await ann.post("games", opponent="easy", **options)
    ships = [{"cell": 3 * ship, "vertical": False} for ship in range(50)]
    game = await ann.post(f"games/{game['id']}/place", ships=ships)
    assert game["own"]["ships"][49] == [147, 148, 149]
    assert (await service.store.load(int(game["id"]))).seats[0].arranged
    game = await ann.fire(game, *range(550, 600))
    assert game["target"]["latest"] == list(range(550, 600))
    await ann.post(f"games/{game['id']}/resign")
    again = await ann.post(f"games/{game['id']}/again")
    assert (again["rules"], again["title"], again["volley"]) == (game["rules"], "Easy computer", 50)


async def test_the_server_enforces_the_rules_and_names_the_cause(ann):
    game = await ann.post("games", rows=4, cols=4, fleet="2,2", spacing=True)
    path, across = f"games/{game['id']}", {"vertical": False}
    for action, body, status, cause in (
        ("games", {"rows": 26}, 409, "1 to 25 rows"),
        ("games", {"rows": 2, "cols": 2}, 409, "fit"),
        ("games", {"fleet": "armada"}, 409, "a fleet is"),
        ("games", {"opponent": "duel"}, 400, "opponent"),
        ("games", {"rows": "10"}, 400, "rows"),
        (f"{path}/fire", {"stamp": "0", "cells": [16]}, 409, "off the board"),
        (f"{path}/fire", {"stamp": "0", "cells": [-1]}, 400, "cells"),
        (f"{path}/fire", {"stamp": "0", "cells": [0, 1]}, 409, "one cell"),
        (f"{path}/place", {"ships": [{"cell": 0, **across}, {"cell": 6, **across}]}, 409, "touches"),
        (f"{path}/place", {"ships": [{"cell": 3, **across}, {"cell": 8, **across}]}, 409, "off the board"),
        (f"{path}/place", {"ships": [{"cell": 0, **across}, {"cell": 624, **across}]}, 409, "Incorrect input"),
    ):
        found = await refusal(ann, action, **body)
        assert (found[0], cause in found[1]) == (status, True), found
    assert await ann.get(path) == game


async def test_a_hint_marks_the_game(ann):
    game = await ann.post("games", rows=1, cols=3, fleet="2")
    hint = await ann.post(f"games/{game['id']}/hint")
    assert (hint["cells"], hint["chances"]) == ([1], [0.5, 1, 0.5])
    assert "marked as hinted" in hint["lines"][-1]


async def test_home_lists_the_same_games_as_discord_with_your_turn_first(service, ann, bob):
    solo = (await service.games.start(BOB, SMALL, Opponent.SOLO)).view.id
    duel, first, _ = await start_duel(service)
    if first is BOB:
        await service.games.fire(BOB, "A1", duel)
    listed = [(int(game["id"]), game["state"], game["secondsLeft"]) for game in (await bob.get("home"))["games"]]
    assert listed == [(solo, "Your turn", None), (duel, "Waiting for \u2068Ann\u2069", 600)]
    assert (await refusal(ann, f"games/{duel}/hint"))[1] == "There are no hints in a duel."


async def test_a_rematch_is_offered_accepted_and_readied_on_the_page(service, ann, bob):
    duel, *order = await start_duel(service)
    for actor in order:
        await service.games.fire(actor, "A1")
    lost = await bob.post(f"games/{duel}/resign")
    assert (lost["result"]["headline"], lost["actions"]) == ("You have lost!", ["again", "replay", "review", "share"])
    path = f"games/{(await bob.post(f'games/{duel}/again'))['id']}"
    assert (await ann.get(path))["actions"] == ["accept"]
    assert (await ann.post(f"{path}/accept"))["actions"] == ["place", "ready", "resign"]
    assert [(await player.post(f"{path}/ready"))["status"] for player in (ann, bob)] == ["placing", "live"]


async def test_a_puzzle_stays_until_it_is_answered_and_only_the_first_try_counts(ann):
    puzzle = await ann.post("puzzles")
    assert await ann.post("puzzles") == puzzle
    verdict = await ann.post(f"puzzles/{puzzle['id']}/answer", cell=None)
    assert (verdict["solved"], verdict["chances"][verdict["best"][0]]) == (False, max(verdict["chances"]))
    assert not (await ann.post(f"puzzles/{puzzle['id']}/answer", cell=verdict["best"][0]))["solved"]


@pytest.mark.logs_errors
@pytest.mark.parametrize(("fault", "status"), [(StorageError("at /private/path"), 503), (KeyError("private"), 500)])
async def test_a_fault_is_logged_and_its_details_stay_on_the_server(service, ann, monkeypatch, caplog, fault, status):
    async def failing(*_):
        raise fault

    monkeypatch.setattr(service.computer, "deal", failing)
    found, sentence = await refusal(ann, "games")
    assert (found, "private" in sentence, "private" in caplog.text) == (status, False, True)
