from datetime import datetime
from itertools import combinations
from zoneinfo import ZoneInfo

from hypothesis import given
from hypothesis import strategies as st

from bot.game.tournaments.league import Fixture, divisions_of, next_ladder, table
from bot.game.tournaments.repeating import Every, Repeat

BERLIN = ZoneInfo("Europe/Berlin")


def round_robin(ids, winner_of=min):
    return [Fixture(pair, 0, (True, True), winner_of(pair), 40) for pair in combinations(ids, 2)]


def order(lines):
    return [line.entrant_id for line in lines]


@given(st.integers(2, 1000))
def test_divisions_hold_at_most_eight_and_are_nearly_equal(players):
    divisions = divisions_of(players)
    sizes = [divisions.count(number) for number in set(divisions)]
    assert (max(sizes) <= 8, max(sizes) - min(sizes) <= 1, min(sizes) >= 2) == (True, True, True)


@given(st.randoms(use_true_random=False), st.booleans())
def test_an_absentee_never_changes_the_order_of_the_others(rng, has_left):
    ids, among_the_others = [1, 2, 3, 4, 5], round_robin([1, 2, 3, 4], rng.choice)
    played = [Fixture((each, 5), 0, (True, True), rng.choice((each, 5)), 30) for each in (1, 2)]
    never_answered = [Fixture((each, 5), 0, (True, False)) for each in (3, 4)]
    lines = table(ids, [5] * has_left, [*among_the_others, *played, *never_answered], is_final=True)
    assert order(lines) == [*order(table(ids[:4], [], among_the_others, is_final=True)), 5]


def test_a_tie_goes_to_whoever_won_between_them():
    winners = {(1, 2): 2, (1, 3): 1, (1, 4): 1, (2, 3): 2, (2, 4): 4, (3, 4): 3}
    assert order(table([1, 2, 3, 4], [], round_robin([1, 2, 3, 4], winners.get), is_final=True)) == [2, 1, 3, 4]


def test_the_last_and_the_first_of_neighbouring_divisions_change_places():
    tables = [table(ids, [], round_robin(ids), is_final=True) for ids in ([1, 2, 3], [4, 5, 6])]
    assert next_ladder(tables) == [1, 2, 4, 3, 5, 6]


def starts(every, first, count):
    at = int(first.timestamp())
    repeat = Repeat(every, "Europe/Berlin", at, at)
    return [f"{datetime.fromtimestamp(at := repeat.next_after(at), BERLIN):%m-%d %H:%M}" for _ in range(count)]


def test_a_series_keeps_its_local_time_and_its_day_of_the_month():
    assert starts(Every.WEEKLY, datetime(2026, 3, 21, 18, tzinfo=BERLIN), 2) == ["03-28 18:00", "04-04 18:00"]
    assert starts(Every.MONTHLY, datetime(2026, 1, 31, 9, tzinfo=BERLIN), 2) == ["02-28 09:00", "03-31 09:00"]
