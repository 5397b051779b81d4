"""Properties of screens that need no Discord."""

import re
from dataclasses import replace
from gettext import NullTranslations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.chat.board.keypad import column_keypad
from bot.chat.board.layout import Extras
from bot.chat.board.screens import board_screen
from bot.chat.core.screen import Button, Screen, custom_id
from bot.chat.core.set_up import SetUp
from bot.chat.duels.notice_screens import notice_screen
from bot.chat.duels.screens import duel_screen
from bot.chat.placing.screens import editor_screen
from bot.game.board.grid import cells_of, union
from bot.game.board.rules import Opponent, Turns, make_rules
from bot.game.match import duel
from bot.game.match.game import Game
from bot.game.match.match import Match
from bot.game.match.states import Person, Seat
from bot.game.match.view import view_of
from bot.game.placing.placement import random_layout
from bot.i18n.languages import speaking
from bot.service.core.actor import Snapshot, Style
from bot.service.live.notices import Notice, NoticeKind
from bot.service.play.fleets import Arranging
from tests.loopback.limits import check_message

LONGEST_ID = 2**63 - 1
SEATS = Seat(Person(LONGEST_ID, "_" * 32)), Seat(Person(LONGEST_ID - 1, "*" * 32))


class Longer(NullTranslations):
    """Every string is half as long again."""

    def gettext(self, text):
        return text + "~" * (len(re.sub("{.*?}", "", text)) // 2)

    def ngettext(self, singular, plural, count):
        return self.gettext(plural)


@pytest.fixture
def longer_language(monkeypatch):
    monkeypatch.setattr("bot.i18n.messages.catalogue", lambda language: Longer())
    with speaking("en_IE"):  # Not plain English, whose sentences are cached.
        yield


def payload(screen):
    sent = screen.to_edit()
    components = sent["view"].to_components() if sent["view"] else []
    return {
        "content": sent.get("content"),
        "embeds": [e.to_dict() for e in sent.get("embeds", [])],
        "components": components,
    }


def phases(rules, layouts):
    challenge = duel.challenge(LONGEST_ID, Game.set_up(rules, layouts), SEATS, 600, 0)
    placing = duel.accept(challenge, SEATS[1].person, 0)
    return [challenge, placing, duel.ready(duel.ready(placing, 0, 0), 1, 0)]


def reminder(view):
    return notice_screen(
        Notice(NoticeKind.REMINDER, view, view.seats[view.seat].player_id, None, [], False, "en", "", None)
    )


def public_payloads(match):
    views = [view_of(match, seat) for seat in (0, 1)]
    screens = [
        screen
        for view in views
        for screen in (
            duel_screen(view),
            duel_screen(view, style=Style.EMOJI),
            reminder(view),
            Screen([], column_keypad(view, 0)),
        )
    ]
    return list(map(payload, screens))


@given(st.integers(), st.sampled_from(Turns))
def test_no_public_payload_depends_on_where_the_unhit_ships_are(seed, turns):
    """Two duels share their first ships and all shots, and differ in a last ship that nobody hits."""
    rng, rules = Random(seed), make_rules(6, 6, fleet="3,2,2", turns=turns)
    layouts = [random_layout(rules, rng) for _ in range(2)]
    moved = [
        (*ships[:2], rng.choice(rules.grid.placements_within(2, rules.grid.everything & ~union(ships))))
        for ships in layouts
    ]
    pairs = list(zip(phases(rules, tuple(layouts)), phases(rules, tuple(moved)), strict=True))
    for _ in range(8):
        one, other = pairs[-1]
        seat = one.game.turn
        safe = cells_of(one.game.charts[seat].untried & ~layouts[1 - seat][2] & ~moved[1 - seat][2])
        cells = tuple(rng.sample(safe, one.game.volley_size(seat)))
        pairs.append((one.fire(seat, cells, 0), other.fire(seat, cells, 0)))
    for one, other in pairs:
        assert public_payloads(one) == public_payloads(other)


@pytest.mark.parametrize("turns", Turns)
@pytest.mark.parametrize("fleet", ["3," * 50, ",".join(str(n % 20 + 1) for n in range(50)), "25," * 10])
@pytest.mark.slow
def test_the_largest_games_fit_discord_in_every_state(turns, fleet, longer_language):
    rng, rules = Random(1), make_rules(25, 25, fleet=fleet, turns=turns)
    layout = random_layout(rules, rng)
    against_a_person = phases(rules, (layout, layout))[-1]
    against_the_computer = Match(LONGEST_ID, Opponent.EXPERT, against_a_person.game, SEATS, 0, salt="0" * 32)
    # Round the ships, so that a salvo names as many as it can. Seat 0 misses first, which lets seat 1 streak.
    hits = [cells[depth] for depth in range(25) for cells in map(cells_of, layout) if depth < len(cells)]
    water = cells_of(rules.grid.everything & ~union(layout))
    for match in (against_a_person, against_the_computer):
        orders = [iter([water[0], *hits, *water[1:]]), iter(hits + water)]
        while not match.status.is_over:
            seat = match.game.turn
            match = match.fire(seat, tuple(next(orders[seat]) for _ in range(match.game.volley_size(seat))), 0)
            if turns is Turns.SALVO or len(match.game.volleys) % 97 in (1, 12) or match.status.is_over:
                view = view_of(match, 0)
                screens = [board_screen(Snapshot(view, Style.EMOJI), extras=Extras(lines=["x" * 300]))]
                if match.kind.two_players:
                    screens.append(duel_screen(view))
                assert [problem for screen in screens for problem in check_message(payload(screen))] == []


@given(
    st.lists(st.integers(1, 25), min_size=1, max_size=50) | st.just([25] * 50), st.sampled_from(Turns), st.booleans()
)
def test_any_set_up_fits_in_a_button(lengths, turns, flag):
    rules = replace(make_rules(25, 24, fleet=",".join(map(str, lengths)), turns=turns, spacing=flag), origin=int(flag))
    set_up = SetUp(rules, Opponent.EXPERT, not flag)
    assert SetUp.unpack(set_up.packed()) == set_up
    assert len(custom_id("restart", LONGEST_ID, set_up.packed())) <= 100


@pytest.mark.parametrize("rows", [1, 4, 5, 10, 11, 15, 16, 20, 21, 25])
@pytest.mark.parametrize("cols", [3, 5, 6, 11, 21])
def test_the_buttons_fit_and_a_wounded_ship_has_its_keys_on_any_board(rows, cols):
    rules = make_rules(rows, cols, fleet="3")
    match = Match(1, Opponent.EASY, Game.set_up(rules, ((0b111,), (0b111,))), SEATS, 0)
    extras = Extras(controls=[Button("Web", "web")])
    for played in (match, match.fire(0, (1,), 0).fire(1, (0,), 0)):
        view = view_of(played, 0)
        screens = [board_screen(Snapshot(view), extras=extras), Screen([], column_keypad(view, 0))]
        screens.append(editor_screen(Arranging(Snapshot(view), has_last_layout=True), 0))
        assert [problem for screen in screens for problem in check_message(payload(screen))] == []
    labels = {key.label for row in screens[0].rows for key in row if isinstance(key, Button) and not key.disabled}
    assert {"A1", "A3"} <= labels
