"""A seeded walk: members, guests and visitors do whatever is offered, and `checks` judges each step."""

import os
import secrets
from random import Random

import pytest

import bot.service.bots.ladder
from bot.chat.client.features import FEATURES
from bot.game.bots import ladder
from tests.support.games import query
from tests.support.migrated import migrated
from tests.walk import with_bots
from tests.walk.in_discord import BUTTONS
from tests.walk.on_the_site import KNOWN_POSTS, registered_posts
from tests.walk.steps import take_steps
from tests.walk.world import running_world

FIRST_SEED, _, LAST_SEED = os.environ.get("WALK_SEEDS", "1-3").partition("-")
SEEDS = range(int(FIRST_SEED), int(LAST_SEED or FIRST_SEED) + 1)
LONG, SHORT = int(os.environ.get("WALK_STEPS", "200")), 45


@pytest.fixture
def walk(monkeypatch, caplog):
    """Returns the story of the walk, and how many games were finished."""

    monkeypatch.setattr(ladder, "BOARDS_FOR_A_PLACE", with_bots.BOARDS_FOR_A_PLACE)
    monkeypatch.setattr(bot.service.bots.ladder, "BOARDS_FOR_A_PLACE", with_bots.BOARDS_FOR_A_PLACE)

    async def walked(seed, steps, database_url, processes=1):
        chance = Random(seed)  # Ids and secrets too, since they decide orders and aliases.
        monkeypatch.setattr(secrets, "randbits", chance.getrandbits)
        monkeypatch.setattr(secrets, "randbelow", chance.randrange)
        monkeypatch.setattr(secrets, "token_bytes", lambda size=None: chance.randbytes(size or 32))
        async with running_world(seed, await migrated(database_url), processes) as world:
            await take_steps(world, steps, caplog)
            return world.story, len(await query(world.service, "SELECT id FROM games WHERE status = 'finished'"))

    return walked


def test_the_walk_knows_every_button():
    assert set(BUTTONS) == {name for feature in FEATURES for name in feature.buttons}


def test_the_walk_knows_every_route_that_changes_something():
    assert registered_posts() == KNOWN_POSTS


async def test_a_short_walk(walk, sqlite_url):
    _, finished = await walk(0, SHORT, sqlite_url)
    assert finished > 0


@pytest.mark.slow
async def test_a_seed_repeats_its_walk(walk, tmp_path):
    first, second = [await walk(0, SHORT, f"sqlite:///{tmp_path}/{name}.db") for name in ("first", "second")]
    assert first == second


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
async def test_a_long_walk(walk, seed, database_url):
    await walk(seed, LONG, database_url, processes=1 if database_url.startswith("sqlite") else 2)
