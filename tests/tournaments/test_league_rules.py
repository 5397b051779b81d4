"""Divisions, held to their promises over seeded editions in which people come and go."""

from collections import Counter
from dataclasses import replace
from itertools import count
from random import Random

import pytest

from bot.game.board.rules import STANDARD
from bot.game.parsing.time_text import When
from bot.game.tournaments.league import LARGEST_DIVISION, Movement, tier_of
from bot.game.tournaments.plan import Format, make_plan, repeated
from bot.game.tournaments.race import Card
from bot.game.tournaments.repeating import Every
from bot.game.tournaments.series import next_edition
from bot.game.tournaments.tournament import Entrant, Tournament

BEST = 1
IDS = count(10_000)


def opened(player_ids):
    plan = repeated(make_plan("League", Format.LEAGUE, STANDARD, 0, start=When(at=100)), Every.WEEKLY, None)
    return Tournament(1, 1, 1, plan, entrants=tuple(Entrant(next(IDS), each, "") for each in player_ids))


def started(league, rating_of=lambda player_id: 1000):
    return league.started({each.player_id: rating_of(each.player_id) for each in league.players}, league.plan.starts_at)


def joined(league, player_id, rating=1000):
    entrant = Entrant(next(IDS), player_id, "", rating=rating)
    divisions = league.divisions_with(entrant.id, rating)
    entrants = tuple(
        replace(each, division=divisions[each.id]) if each.id in divisions else each
        for each in (*league.entrants, entrant)
    )
    return replace(league, entrants=entrants, divisions=max(league.divisions, *divisions.values()))


def with_cards(league, card_of):
    return replace(league, entrants=tuple(replace(each, card=card_of(each.player_id)) for each in league.entrants))


def finished(league, rng, idle=0.0):
    def card_of(player_id):
        if player_id == BEST:
            return Card(5, 5, 100, 1)
        return Card() if rng.random() < idle else Card(5, 5, rng.randrange(180, 300), 1)

    return with_cards(league, card_of).settled(league.plan.ends_at)


def following(ended):
    return started(next_edition(ended, lambda: next(IDS), ended.plan.ends_at))


def tiers(league):
    return {each.player_id: tier_of(each.division) for each in league.players}


@pytest.mark.parametrize("seed", range(30))
def test_a_winner_goes_up_and_the_last_goes_down_whoever_comes_or_goes(seed):
    rng, newcomers = Random(seed), count(100)
    league = started(opened([next(newcomers) for _ in range(rng.choice([3, 14, 16, 17, 33, 49, 120]))]))
    for _edition in range(5):
        for _ in range(rng.choice([0, 1, 2, 20])):
            league = joined(league, next(newcomers))
        league = league.without({each.player_id for each in league.players if rng.random() < 0.05})
        assert max(Counter(each.division for each in league.players).values(), default=0) <= LARGEST_DIVISION
        ended = finished(league, rng, idle=rng.choice([0, 0.1, 0.5]))
        league = following(ended)
        before, after = tiers(ended), tiers(league)
        for division in {each.division for each in ended.players}:
            first, last = (ended.table(division)[place].entrant for place in (0, -1))
            if first.card.sunk:
                assert after[first.player_id] <= max(1, tier_of(division) - 1)
            if last.player_id in after and last != first and tier_of(division) < max(before.values()):
                assert after[last.player_id] >= min(tier_of(division) + 1, max(after.values()))
        unmarked = [each.player_id for each in ended.players if each.movement is not Movement.DOWN]
        assert [each for each in unmarked if after.get(each, 0) > before[each]] == []


@pytest.mark.parametrize(("players", "editions"), [(40, 2), (200, 4), (1000, 6)])
@pytest.mark.parametrize("latecomers", [0, 20])
def test_the_best_newcomer_reaches_the_top_in_few_editions(players, editions, latecomers):
    rng, others = Random(players), range(100, 99 + players)
    league = following(finished(started(opened(others[latecomers:])), rng))
    for player_id in [*others[:latecomers], BEST]:
        league = joined(league, player_id)
    assert tiers(league)[BEST] > 1
    for _ in range(editions - 1):
        league = following(finished(league, rng))
    assert len(league.players) == players
    assert finished(league, rng).champion.player_id == BEST


@pytest.mark.parametrize("seed", range(20))
def test_first_divisions_go_by_rating_however_early_anybody_came(seed):
    rng = Random(seed)
    ratings = rng.sample(range(700, 1400), rng.choice([17, 40, 70]))
    early = rng.choice([0, 5, 20, len(ratings)])
    league = started(opened(ratings[:early]), rating_of=lambda player_id: player_id)
    for rating in ratings[early:]:
        league = joined(league, rating, rating)
    best_first = [tiers(league)[rating] for rating in sorted(ratings, reverse=True)]
    assert best_first == sorted(best_first)


def test_equal_ratings_draw_lots_for_the_first_divisions():
    players = range(100, 140)
    assert tiers(started(opened(players))) == tiers(started(opened(reversed(players))))


def test_in_mid_week_two_good_boards_stand_above_five_poor_ones_and_at_the_end_below():
    cards = {1: Card(5, 5, 300, 1), 2: Card(2, 2, 80, 2), 3: Card(), 4: Card(2, 1, 30, 3)}
    league = with_cards(started(opened(cards)), cards.get)
    assert [line.entrant.player_id for line in league.table(1)] == [2, 1, 4, 3]
    assert [line.entrant.player_id for line in league.settled(league.plan.ends_at).table(1)] == [1, 2, 4, 3]
