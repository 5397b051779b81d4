from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.game.board.rules import STANDARD
from bot.game.errors import IncorrectInput
from bot.game.match.states import Ending
from bot.game.parsing.time_text import When, parse_when
from bot.game.tournaments.knockout import FINAL, Bracket
from bot.game.tournaments.plan import Format, make_plan
from bot.game.tournaments.race import Card, ranking
from bot.i18n.languages import speaking
from bot.render.tournaments import part_holding, parts_of, rounds_of

RESULTS = [
    *((ending, seat) for ending in (Ending.SUNK, Ending.SUNK, Ending.RESIGNED, Ending.TIMED_OUT) for seat in (0, 1)),
    (Ending.EXPIRED, None),
    (Ending.BY_ADMIN, None),
]
PARIS = ZoneInfo("Europe/Paris")
NOW = int(datetime(2026, 3, 25, 12, tzinfo=PARIS).timestamp())  # The Wednesday before the clocks go forward.


@given(players=st.integers(2, 64), best_of=st.sampled_from([1, 3, 5]), rng=st.randoms(use_true_random=True))
def test_any_field_ends_with_one_champion_whatever_happens_in_whatever_order(players, best_of, rng):
    bracket, gone = Bracket.draw(players, best_of), set()
    while playing := bracket.under_way():
        at_play = [seed for number in playing for seed in bracket.rivals(number)]
        assert len(at_play) == len(set(at_play))
        assert not gone & set(at_play)
        decided = {number: series for number, series in bracket.series.items() if series.winner}
        if rng.random() < 0.1:
            gone.add(rng.randint(1, players))
        bracket = bracket.after_game(rng.choice(playing), *rng.choice(RESULTS)).without(gone)
        assert decided.items() <= bracket.series.items()
    contests = [number for number in bracket.series if not bracket.is_bye(number)]
    losers = [seed for number in contests for seed in bracket.rivals(number) if seed != bracket.series[number].winner]
    assert sorted([*losers, bracket.champion]) == list(range(1, players + 1))


def test_in_every_field_the_best_get_the_byes_and_meet_last():
    for players in range(2, 65):
        bracket = Bracket.draw(players)
        byes = sorted(series.winner for series in bracket.series.values() if series.winner)
        assert byes == list(range(1, bracket.size - players + 1))
        assert bracket.size < 2 * players
        while playing := bracket.under_way():
            rivals = bracket.rivals(playing[0])
            assert sum(rivals) == (1 << playing[0].bit_length()) + 1
            bracket = bracket.after_game(playing[0], Ending.SUNK, rivals.index(min(rivals)))
        assert bracket.champion == 1


def test_every_pairing_is_in_the_part_said_to_hold_it():
    for players in (2, 5, 16, 17, 64):
        bracket = Bracket.draw(players)
        for number in bracket.series:
            assert (part := part_holding(bracket, number)) in parts_of(bracket)
            assert any(number in numbers for numbers in rounds_of(bracket, part))


def test_a_series_alternates_its_starter_and_needs_a_majority():
    bracket, starters = Bracket.draw(2, 5), []
    for winner in (1, 0, 1, 0, 1):
        assert bracket.champion is None
        starters.append(bracket.first_to_fire(FINAL))
        bracket = bracket.after_game(FINAL, Ending.SUNK, winner)
    assert starters == [0, 1, 0, 1, 0]
    assert bracket.champion == 2
    assert bracket.is_walkover(FINAL) is False


@pytest.mark.parametrize(
    ("wins", "ending", "winner", "champion"),
    [
        ((0, 0), Ending.EXPIRED, None, 1),
        ((0, 1), Ending.EXPIRED, None, 2),
        ((0, 1), Ending.RESIGNED, 1, 2),
        ((1, 0), Ending.RESIGNED, 1, None),
        ((1, 0), Ending.TIMED_OUT, 1, 2),
        ((1, 0), Ending.BY_ADMIN, None, None),
    ],
)
def test_a_game_that_is_not_played_out(wins, ending, winner, champion):
    bracket = Bracket.draw(2, 3).with_series(FINAL, wins=wins).after_game(FINAL, ending, winner, False)
    assert bracket.champion == champion
    assert bracket.is_walkover(FINAL) == (champion is not None)


@given(
    boards=st.lists(st.lists(st.integers(17, 100), max_size=3), min_size=1, max_size=12),
    rng=st.randoms(use_true_random=True),
)
def test_a_race_is_ranked_by_guesses_with_unfinished_boards_as_all_their_cells(boards, rng):
    cards = [(n, Card(len(own), len(own), sum(own), rng.randrange(3))) for n, own in enumerate(boards)]
    ranked = ranking(cards, STANDARD, 3)
    totals = [sum([*boards[n], 100, 100, 100][:3]) for n in ranked]
    assert totals == sorted(totals)
    assert sorted(ranked) == list(range(len(boards)))
    assert ranking(rng.sample(cards, len(cards)), STANDARD, 3) == ranked


def test_of_equal_totals_the_first_reached_wins():
    cards = {1: Card(), 2: Card(1, 1, 100, 50), 3: Card(1, 1, 40, 90), 4: Card(1, 1, 40, 80)}
    assert ranking(cards.items(), STANDARD, 1) == [4, 3, 2, 1]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2h", "03-25 14:00"),
        ("in 3 days", "03-28 12:00"),
        ("1h30", "03-25 13:30"),
        ("18:00", "03-25 18:00"),
        ("at 6 PM", "03-25 18:00"),
        ("12am", "03-26 00:00"),
        ("9:30", "03-26 09:30"),
        ("Tomorrow 18:00", "03-26 18:00"),
        ("sat 6pm", "03-28 18:00"),
        ("Sunday at 20:00.", "03-29 20:00"),
        ("wed 11:00", "04-01 11:00"),
        ("２０２６-04-10 18：00", "04-10 18:00"),
    ],
)
def test_times(typed, meant):
    assert f"{datetime.fromtimestamp(parse_when(typed, PARIS, NOW).after(NOW), PARIS):%m-%d %H:%M}" == meant


@pytest.mark.parametrize(
    ("language", "typed"),
    [
        ("fr", "samedi 18h"),
        ("fr", "le samedi à 18h00"),
        ("es", "el sábado a las 18:00"),
        ("pt_BR", "sabado às 18h"),
        ("es", "Saturday 18:00"),
    ],
)
def test_a_time_as_other_languages_write_it(language, typed):
    with speaking(language):
        when = parse_when(typed, PARIS, NOW)
    assert when == When(at=NOW + 3 * 86_400 + 6 * 3600)


def test_a_deadlines_time_of_day_follows_the_start():
    start = parse_when("sat 18:00", PARIS, NOW).at
    assert parse_when("20:00", PARIS, NOW, start).at == start + 7200
    assert parse_when("tomorrow 12:00", PARIS, NOW, start).at == NOW + 86_400


@pytest.mark.parametrize(
    "typed",
    ["", "18", "soon", "25:00", "2026-02-30 18:00", "sat sun 18:00", "sat foo 18:00", "tonight 1:00", "18:75"],
)
def test_what_is_no_time_is_refused(typed):
    with pytest.raises(IncorrectInput, match="give a delay"):
        parse_when(typed, UTC, NOW)


@pytest.mark.parametrize(
    ("format", "options", "cause"),
    [
        (Format.KNOCKOUT, {"start": When(at=NOW - 1)}, "next 30 days"),
        (Format.KNOCKOUT, {"start": When(delay_s=31 * 86_400)}, "next 30 days"),
        (Format.KNOCKOUT, {"boards": 3}, "for a race"),
        (Format.KNOCKOUT, {"best_of": 2}, "1, 3 or 5"),
        (Format.RACE, {"best_of": 3}, "for a knockout"),
        (Format.RACE, {"boards": 0}, "1 to 20"),
        (Format.RACE, {"start": When(delay_s=7200), "deadline": When(at=NOW + 3600)}, "after the start"),
        (Format.RACE, {"name": " \u202e "}, "1 to 40"),
        (Format.RACE, {"name": "x" * 41}, "1 to 40"),
    ],
)
def test_plans_that_are_refused(format, options, cause):
    with pytest.raises(IncorrectInput, match=cause):
        make_plan(**{"name": "Cup", "format": format, "rules": STANDARD, "now": NOW} | options)
