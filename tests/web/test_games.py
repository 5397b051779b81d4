import asyncio
from hashlib import sha256

import pytest

from bot.ai.coach.advice import ReviewedShot
from bot.game.board.rules import Opponent
from bot.web.training.coach_routes import _comparison
from db.core.errors import StorageError
from tests.support.games import ANN, BOB, SMALL, STANDARD, query, solve, start_duel, win
from tests.web.support import hidden_cells, on_sqlite_alone

pytestmark = on_sqlite_alone()


async def test_a_whole_game_with_its_proof_review_and_record(service, ann):
    game = await ann.post("games", opponent="solo")
    commitment, (hits, misses) = game["commitment"], await hidden_cells(service, game["id"])
    game = await ann.fire(game, misses[0])
    assert game["target"]["misses"] == [misses[0]]
    assert game["news"][0]["kind"] == "miss"
    assert game["own"] is None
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
    assert [(past["path"], past["won"]) for past in home["finished"]] == [(f"game/{game['id']}", True)]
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
    assert again["rules"] == game["rules"]
    assert again["title"] == "Easy computer"
    assert again["volley"] == 50


async def test_the_server_enforces_the_rules_and_names_the_cause(ann):
    game = await ann.post("games", rows=4, cols=4, fleet="2,2", spacing=True)
    path, across = f"games/{game['id']}", {"vertical": False}
    for action, body, status, cause in (
        ("games", {"rows": 26}, 409, "1 to 25 rows"),
        ("games", {"rows": 2, "cols": 2}, 409, "fit"),
        ("games", {"fleet": "armada"}, 409, "a fleet is"),
        ("games", {"opponent": "duel"}, 400, "opponent"),
        ("games", {"rows": "1e30"}, 409, "Rows: type a whole number"),
        ("games", {"cols": "7.9"}, 409, "Columns: type a whole number"),
        (f"{path}/fire", {"stamp": "0", "cells": [16]}, 409, "off the board"),
        (f"{path}/fire", {"stamp": "0", "cells": [-1]}, 400, "cells"),
        (f"{path}/fire", {"stamp": "0", "cells": [0, 1]}, 409, "one cell"),
        (f"{path}/place", {"ships": [{"cell": 0, **across}, {"cell": 6, **across}]}, 409, "touches"),
        (f"{path}/place", {"ships": [{"cell": 3, **across}, {"cell": 8, **across}]}, 409, "off the board"),
        (f"{path}/place", {"ships": [{"cell": 0, **across}, {"cell": 624, **across}]}, 409, "Incorrect input"),
    ):
        found = await ann.refusal(action, **body)
        assert found[0] == status, found
        assert cause in found[1], found
    assert await ann.get(path) == game


async def test_a_hint_marks_the_game(ann):
    game = await ann.post("games", rows=1, cols=3, fleet="2")
    hint = await ann.post(f"games/{game['id']}/hint")
    assert hint["cells"] == [1]
    assert hint["chances"] == [0.5, 1, 0.5]
    assert "marked as hinted" in hint["lines"][-1]


async def test_home_lists_the_same_games_as_discord_with_your_turn_first(service, ann, bob):
    solo = (await service.games.start(BOB, SMALL, Opponent.SOLO)).view.id
    duel, first, _ = await start_duel(service)
    if first is BOB:
        await service.games.fire(BOB, "A1", duel)
    listed = [(int(game["id"]), game["state"], game["deadline"]) for game in (await bob.get("inbox"))["games"]]
    assert listed == [(solo, "Your turn", None), (duel, "Their turn", service.store.now() + 600)]
    assert (await ann.refusal(f"games/{duel}/hint"))[1] == "There are no hints in a duel."


async def test_a_rematch_is_offered_accepted_and_readied_on_the_page(service, ann, bob):
    duel, *order = await start_duel(service)
    for actor in order:
        await service.games.fire(actor, "A1")
    lost = await bob.post(f"games/{duel}/resign")
    assert lost["result"]["headline"] == "You have lost!"
    assert lost["actions"] == ["again", "react", "replay", "report", "review", "share"]
    path = f"games/{(await bob.post(f'games/{duel}/again'))['id']}"
    assert (await ann.get(path))["actions"] == ["accept", "report"]
    assert (await ann.post(f"{path}/accept"))["actions"] == ["place", "react", "ready", "resign"]
    assert [(await player.post(f"{path}/ready"))["status"] for player in (ann, bob)] == ["placing", "live"]


async def test_a_puzzle_stays_until_it_is_answered_and_only_the_first_try_counts(ann):
    puzzle = await ann.post("puzzle")
    assert await ann.post("puzzle") == await ann.get(puzzle["path"]) == puzzle
    verdict = (await ann.post(puzzle["path"], cell=None))["verdict"]
    assert verdict["solved"] is False
    assert verdict["chances"][verdict["best"][0]] == max(verdict["chances"])
    assert not (await ann.post(puzzle["path"], cell=verdict["best"][0]))["verdict"]["solved"]
    assert (await ann.get(puzzle["path"]))["verdict"]["best"] == verdict["best"]


async def test_a_reviews_costliest_shot_can_be_tried_again(service, ann):
    won = await win(service, ANN, STANDARD, misses=5)
    review, retry = await ann.get(f"games/{won.id}/review"), await ann.get(f"retry/{won.id}/1")
    best = review["shots"][review["costliest"][0]]["bestCell"]
    assert (await ann.post(retry["path"], cell=best))["verdict"]["solved"]


@pytest.mark.parametrize("path", ["games", "duels", "parties"])
async def test_asking_again_after_a_lost_answer_gets_the_same_game(service, ann, path):
    async def begin(key):
        return (await (await ann.send("POST", f"api/{path}", {}, **{"Idempotency-Key": key})).json())["id"]

    first, repeat, another = [await begin(key) for key in "aab"]
    assert first == repeat != another
    assert await query(service, "SELECT count(*) FROM games") == [(2,)]


async def test_a_duel_without_a_result_says_why(service, ann, bob):
    async def reason(client, game_id):
        return (await client.get(f"games/{game_id}"))["result"]["lines"][0].replace("\u2068", "").replace("\u2069", "")

    for answer, reader, expected in ((bob, ann, "Bob declined the"), (ann, bob, "Ann withdrew the")):
        challenge = (await service.duels.challenge(ANN, SMALL, 120, BOB.person)).view
        assert "2 minutes per turn" in (await bob.get(f"games/{challenge.id}"))["summary"]
        await answer.post(f"games/{challenge.id}/decline")
        assert (await reason(reader, challenge.id)).startswith(expected)
    duel, *_ = await start_duel(service)
    await bob.post(f"games/{duel}/resign")
    assert await reason(ann, duel) == "Bob left before firing, so the duel has no result."


@pytest.mark.slow
async def test_a_large_salvo_is_told_with_all_its_shots(service, ann):
    game = await ann.post("games", opponent="easy", rows=25, cols=25, ships=50, turns="salvo")
    hits, misses = await hidden_cells(service, game["id"])
    assert (await ann.fire(game, *hits[:13], *misses[:37]))["news"][0]["text"] == "You fired 50 shots:"


@pytest.mark.parametrize(
    ("best_chance", "in_salvo", "words"),
    [(0.224, False, "No cell had"), (0.22, True, "No cell outside this salvo"), (0.3, True, "Better: A2, with 30%")],
)
def test_a_review_names_only_a_cell_that_is_visibly_better(service, best_chance, in_salvo, words):
    assert _comparison(STANDARD, ReviewedShot(1, 0, False, 0.22, 1, best_chance), in_salvo).startswith(words)


async def test_the_daily_shows_its_state_and_is_listed_under_its_own_day(service, clock, ann):
    await ann.post("daily")
    assert "in the middle" in (await ann.get("home"))["daily"]["state"]
    clock.advance(days=1)
    await solve(service, ANN)
    (listed,) = (await ann.get("home"))["finished"]
    assert listed["title"] == "Daily board 2026-03-11"
    assert listed["date"] == "Mar 11, 2026"
    await solve(service, ANN)
    assert (await ann.get("home"))["daily"]["state"] == "Today's board: 23 guesses. The next comes in 12 hours."


@pytest.mark.logs_errors
@pytest.mark.parametrize(("fault", "status"), [(StorageError("at /private/path"), 503), (KeyError("private"), 500)])
async def test_a_fault_is_logged_and_its_details_stay_on_the_server(service, ann, monkeypatch, caplog, fault, status):
    async def failing(*_):
        raise fault

    monkeypatch.setattr(service.computer, "deal", failing)
    found, sentence = await ann.refusal("games")
    assert found == status
    assert "private" not in sentence
    assert "private" in caplog.text
