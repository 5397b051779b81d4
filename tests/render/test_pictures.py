import pickle
import zlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from gettext import NullTranslations
from io import BytesIO
from itertools import combinations, pairwise
from random import Random

import pytest
from PIL import Image, ImageChops, ImageSequence, ImageStat

from bot.ai.coach.advice import Advice, Review, ReviewedShot
from bot.game.board.chart import Chart
from bot.game.board.grid import cells_of, first_cell, mask_of
from bot.game.board.rules import Opponent, make_rules
from bot.game.match.game import Game, Volley
from bot.game.match.match import Match
from bot.game.match.states import Computer, Ending, Person, Seat
from bot.game.match.view import BoardView, history_of, view_of
from bot.game.parsing.coordinates import parse_cells
from bot.game.placing.placement import random_layout
from bot.i18n import messages
from bot.i18n.formats import percent
from bot.i18n.languages import speaking
from bot.render.pictures.board import board_picture
from bot.render.pictures.drawing import colours, lettering, png
from bot.render.pictures.drawing.gif import as_gif
from bot.render.pictures.drawing.lettering import can_draw
from bot.render.pictures.heat import heat_picture
from bot.render.pictures.parts import symbols
from bot.render.pictures.parts.tiles import Mark, Part, Tile, tiles_of
from bot.render.pictures.replay import MAX_STEPS, replay_picture
from bot.render.pictures.review import review_picture
from bot.render.play.report import Section, player_report
from tests.support.games import SMALL, STANDARD, chart_after, drawn

LARGEST = make_rules(25, 25, ships=50)
HARBOUR = """
a a a . .
. . . . .
b . . . .
b . . . c
"""
SHAPES = [
    make_rules(1, 1, fleet="1"),
    make_rules(1, 25, fleet="5,3"),
    make_rules(25, 1, fleet="5,3", origin=0),
    make_rules(fleet="russian", turns="salvo"),
]


def match_of(game):
    return Match(
        1, Opponent.NORMAL if game.layouts[0] else Opponent.SOLO, game, (Seat(Person(1, "Ann")), Seat(Computer())), 0
    )


def played(rules, volleys=10_000, *, solo=False):
    rng = Random(5)
    match = match_of(Game.set_up(rules, (() if solo else random_layout(rules, rng), random_layout(rules, rng))))
    while not match.status.is_over and len(match.game.volleys) < volleys:
        game = match.game
        cells = rng.sample(cells_of(game.charts[game.turn].untried), game.volley_size(game.turn))
        match = match.fire(game.turn, tuple(cells), 0)
    return match


@pytest.fixture(scope="module")
def longest_match():
    """Each side leaves one cell of a ship until last, so the first wins with the game's 1,249th shot."""
    rng = Random(5)
    layouts, orders = (random_layout(LARGEST, rng), random_layout(LARGEST, rng)), []
    for target in reversed(layouts):
        last = first_cell(target[0])
        orders.append([*rng.sample([cell for cell in range(625) if cell != last], 624), last])
    volleys = [Volley(shot % 2, (orders[shot % 2][shot // 2],)) for shot in range(1249)]
    return match_of(Game.set_up(LARGEST, layouts, volleys=volleys)).end(Ending.SUNK, 0, 0)


def board_of(match):
    return board_picture(player_report(view_of(match, 0), "").sections)


def opened(picture):
    assert 0 < len(picture.alt_text) <= 1024
    image = Image.open(BytesIO(picture.data))
    assert picture.filename.endswith("." + image.format.lower())
    return image.convert("RGB") if image.format == "PNG" else image


def changed_box(first, second):
    return ImageChops.difference(opened(first), opened(second)).getbbox()


def pixels_of(colour, image):
    return {shade: pixels for pixels, shade in image.getcolors(1 << 16)}.get(colour, 0)


def even_advice(chart, cells, chance=0.2):
    return Advice(cells, tuple(chance * (chart.untried >> cell & 1) for cell in range(chart.rules.grid.size)))


def review_of(length):
    rng, shots = Random(length), []
    for cell in range(length):
        chance = rng.random()
        shots.append(ReviewedShot(cell + 1, cell, rng.random() < chance, chance, 0, rng.uniform(chance, 1)))
    costliest = sorted(shots, key=lambda shot: -shot.cost)[:3]
    return Review(tuple(shots), 70, sum(shot.hit - shot.chance for shot in shots), tuple(costliest))


def test_hidden_ships_leave_no_trace_until_the_game_is_over():
    rules, layout = drawn(HARBOUR)
    _, moved = drawn("a . . . .\na . . c .\na . . . .\n. . b b .")
    matches = []
    for hidden in (layout, moved):
        match = match_of(Game.set_up(rules, (layout, hidden)))
        matches.append(match.fire(0, (0,), 0).fire(1, (1,), 0).fire(0, (4,), 0))
    assert board_of(matches[0]) == board_of(matches[1])
    assert changed_box(*(board_of(match.concede(0, Ending.RESIGNED, 0)) for match in matches))


def test_a_hidden_board_shows_hulls_only_for_wrecks_and_marks_the_water_around_them():
    rules, layout = drawn(HARBOUR, spacing=True)
    chart = chart_after(rules, layout, "A1 A2 B1 C1 D1 A5")
    tiles = tiles_of(BoardView(chart, (), mask_of(parse_cells(rules, "A5"))))
    signs = {Mark.NONE: ".", Mark.MISS: "o", Mark.CLEAR: "-", Mark.HIT: "*", Mark.SUNK: "x"}
    assert "".join(signs[tile.mark] for tile in tiles) == "".join(["**..o", "o-...", "x-...", "x-..."])
    hulls = {cell: (tile.part, tile.vertical) for cell, tile in enumerate(tiles) if tile.part}
    assert hulls == {10: (Part.STERN, True), 15: (Part.BOW, True)}
    assert [cell for cell, tile in enumerate(tiles) if tile.latest] == [4]


def test_own_ships_show_their_damage():
    rules, layout = drawn(HARBOUR)
    tiles = tiles_of(BoardView(chart_after(rules, layout, "A2"), layout, 0))
    assert tiles[:3] == [Tile(part=Part.STERN), Tile(Mark.HIT, Part.MIDDLE), Tile(part=Part.BOW)]
    assert tiles[19] == Tile(part=Part.WHOLE)


def test_a_shot_is_drawn_in_its_row_and_column():
    def box_of_miss(cell):
        blank = Chart.blank(STANDARD)
        charts = blank, Chart(STANDARD, blank.hits, 1 << cell)
        return changed_box(*(board_picture([Section("Grid", BoardView(chart, (), 0))]) for chart in charts))

    (left, top, *_), (next_left, next_top, *_), (b5_left, b5_top, *_) = map(box_of_miss, (0, 11, 14))
    pitch = next_left - left
    assert pitch == next_top - top > 0
    assert b5_left == left + 4 * pitch
    assert b5_top == top + pitch


def test_labels_and_alt_text_follow_the_origin():
    pictures = []
    for origin in (0, 1):
        rules, layout = drawn(HARBOUR, origin=origin)
        pictures.append(board_picture([Section("Grid", BoardView(Chart.of(rules, layout, 1 << 4), (), 0))]))
    assert changed_box(*pictures)
    assert [picture.alt_text[-11:] for picture in pictures] == ["Misses: A4.", "Misses: A5."]


def test_symbols_differ_without_colour_at_phone_size():
    tiles = [*map(Tile, (Mark.NONE, Mark.MISS, Mark.CLEAR, Mark.HIT)), Tile(latest=True)]
    tiles += [Tile(mark, Part.MIDDLE) for mark in (Mark.NONE, Mark.HIT, Mark.SUNK)]
    greys = {tile: symbols.tile_image(tile, 60).convert("L").reduce(4) for tile in tiles}
    for first, second in combinations(tiles, 2):
        assert ImageChops.difference(greys[first], greys[second]).getextrema()[1] > 80, (first, second)


def test_a_hotter_cell_is_lighter():
    greys = [Image.new("RGB", (1, 1), colours.heat_colour(step / 20)).convert("L") for step in range(21)]
    assert all(cool.getpixel((0, 0)) < warm.getpixel((0, 0)) for cool, warm in pairwise(greys))


def test_alt_text_tells_the_state_of_the_board():
    rules, layout = drawn(HARBOUR)
    board = BoardView(chart_after(rules, layout, "A1 C1 D1 B4"), layout, 1)
    assert board_picture([Section("Player's grid", board)]).alt_text == (
        "Player's grid, 4 rows by 5 columns: 2 of 3 ships afloat. Latest: A1 hit. Hit: Ship 1 at A1. "
        "Afloat: Ship 1 A1 to A3, Ship 3 D5. Sunk: Ship 2 C1 to D1. Misses: B4."
    )


def test_alt_text_of_the_largest_game_covers_both_boards_and_says_what_it_leaves_out(longest_match):
    picture = board_of(longest_match)
    opened(picture)
    assert picture.alt_text.count("25 rows by 25 columns") == picture.alt_text.count(" more.") == 2


@pytest.mark.parametrize("rules", SHAPES, ids=lambda rules: str(rules.grid))
def test_every_shape_of_board_is_drawn_with_nothing_cut_off(rules):
    blank, finished = Chart.blank(rules), played(rules)
    for picture in (board_of(finished), heat_picture(blank, even_advice(blank, (0,)))):
        image = opened(picture)
        left, top, right, bottom = ImageChops.difference(image, Image.new("RGB", image.size, colours.NIGHT)).getbbox()
        assert min(left, top, image.width - right, image.height - bottom) >= 10
    assert opened(replay_picture(history_of(finished, 0))).n_frames == len(finished.game.volleys) + 1


def test_heat_map_marks_the_recommended_cells_and_no_others():
    chart = Chart.blank(STANDARD)
    one, other = (heat_picture(chart, even_advice(chart, cells)) for cells in ((0, 14), (0, 15)))
    left, top, right, bottom = changed_box(one, other)
    assert right - left == 2 * (bottom - top)
    assert "Fire at: A1 20%, B5 20%." in one.alt_text


def test_heat_map_takes_a_full_salvo_and_chances_that_are_all_zero():
    chart = Chart.blank(LARGEST)
    opened(heat_picture(chart, even_advice(chart, tuple(range(50)), chance=0)))


@pytest.mark.parametrize(
    ("chance", "text"), [(0, "0%"), (0.001, "<1%"), (0.005, "<1%"), (0.214, "21%"), (0.999, "99%"), (1, "100%")]
)
def test_a_chance_is_not_rounded_to_a_certainty(chance, text):
    assert percent(chance) == text


@pytest.mark.parametrize("length", [0, 1, 2, 50, 625])
def test_review_of_any_length_marks_its_costliest_shots(length):
    review = review_of(length)
    picture = review_picture(review)
    assert bool(pixels_of(colours.FLASH, opened(picture))) == bool(length)
    assert all(f"shot {shot.number} had" in picture.alt_text for shot in review.costliest)
    assert not pixels_of(colours.FLASH, opened(review_picture(review._replace(costliest=()))))


def test_review_charts_follow_the_shots():
    def chart(hit, chance):
        shots = tuple(ReviewedShot(number, number, hit, chance, 0, 0.8) for number in range(1, 11))
        return opened(review_picture(Review(shots, 50, 0, ())))

    assert pixels_of(colours.FOAM, chart(True, 0.8)) > 3 * pixels_of(colours.FOAM, chart(True, 0.2))
    assert pixels_of(colours.SEA, chart(False, 0.5)) > 10_000 > pixels_of(colours.SEA, chart(False, 0))


def test_replay_shows_each_volley_and_holds_the_last():
    match = played(SMALL)
    picture = replay_picture(history_of(match, 0))
    frames = [frame.convert("RGB") for frame in ImageSequence.Iterator(opened(picture))]
    durations = [frame.info["duration"] for frame in frames]
    assert len({frame.tobytes() for frame in frames}) == len(match.game.volleys) + 1
    assert durations[-1] >= 3 * max(durations[:-1])
    assert opened(picture).info["loop"] == 0


def test_replay_is_told_from_the_viewers_seat():
    match = played(SMALL)
    assert "Won in" in replay_picture(history_of(match, match.winner)).alt_text
    assert "Lost after" in replay_picture(history_of(match, 1 - match.winner)).alt_text


def test_replay_of_a_solo_game_has_one_board():
    solo, pair = (opened(replay_picture(history_of(played(SMALL, solo=solo), 0))) for solo in (True, False))
    assert solo.width < solo.height
    assert pair.width > pair.height


def test_replay_of_a_game_without_shots_is_one_frame():
    picture = replay_picture(history_of(played(SMALL, 0).concede(0, Ending.RESIGNED, 0), 0))
    assert opened(picture).n_frames == 1
    assert "No result" in picture.alt_text


def test_replay_of_the_longest_game_fits_an_upload(longest_match):
    picture = replay_picture(history_of(longest_match, 0))
    assert len(picture.data) < 8 * 2**20
    assert MAX_STEPS // 2 < opened(picture).n_frames <= MAX_STEPS + 1


def test_gif_frames_decode_to_what_was_drawn():
    rng, canvas, expected = Random(1), Image.new("RGB", (120, 120), colours.NIGHT), []

    def frames():
        for _ in range(12):
            tile = Tile(rng.choice(list(Mark)), rng.choice([None, *Part]), latest=rng.random() < 0.5)
            for _ in range(2):
                canvas.paste(symbols.tile_image(tile, 40), (40 * rng.randrange(3), 40 * rng.randrange(3)))
            for _ in range(2):  # The second changes nothing.
                expected.append(canvas.copy())
                yield canvas, 100

    decoded = ImageSequence.Iterator(Image.open(BytesIO(as_gif(frames()))))
    for frame, image in zip(decoded, expected, strict=True):
        error = ImageStat.Stat(ImageChops.difference(frame.convert("RGB"), image))
        assert max(error.mean) < 4
        assert max(high for _, high in error.extrema) < 48


def test_pictures_drawn_at_once_match_those_drawn_alone():
    match, history = played(STANDARD, 40), history_of(played(SMALL), 0)
    chart = match.game.charts[0]
    jobs = [
        lambda: board_of(match),
        lambda: heat_picture(chart, even_advice(chart, (first_cell(chart.untried),))),
        lambda: review_picture(review_of(30)),
        lambda: replay_picture(history),
    ]
    alone = [job() for job in jobs]
    symbols.tile_image.cache_clear()
    lettering._stencil.cache_clear()
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda job: job(), jobs * 2)) == alone * 2


def test_the_font_has_latin_and_cyrillic_and_knows_what_it_lacks():
    assert all(map(can_draw, ["é ñ ß ç Ж ё", "e\u0301", "20\u202f% × –", ""]))
    assert not any(map(can_draw, ["日本", "Ann 🚢", "\u202eAnn", "שלום"]))
    assert lettering.text_width("A日", 20) == lettering.text_width("A", 20)


def test_a_name_that_cannot_be_drawn_goes_in_the_caption_and_a_long_one_does_not_widen_the_picture():
    board = BoardView(Chart.blank(STANDARD), (), 0)
    plain, foreign, mark, long = (board_picture([Section(name, board)]) for name in ("Жан", "太郎", "[1]", "W" * 80))
    assert plain.caption == ""
    assert pickle.loads(pickle.dumps(foreign)).caption == "[1] 太郎"
    assert foreign.data == mark.data != plain.data
    assert opened(long).size == opened(plain).size
    assert changed_box(long, plain)[2] < opened(plain).width * 0.85  # The count of ships is left alone.


@pytest.mark.parametrize(("language", "prefix", "drawable"), [("uk", "Ж", True), ("zh", "語", False)])
def test_every_picture_follows_the_language_and_loses_no_word(monkeypatch, language, prefix, drawable):
    class Prefixed(NullTranslations):
        def gettext(self, text):
            return prefix + text

        def pgettext(self, _, text):
            return prefix + text

        def ngettext(self, *forms):
            return prefix + super().ngettext(*forms)

    match, blank, stencil, written = played(SMALL), Chart.blank(SMALL), lettering._stencil, set()

    def draw_all():
        pictures = [board_of(match), heat_picture(blank, even_advice(blank, (0,)))]
        return [*pictures, review_picture(review_of(5)), replay_picture(history_of(match, 0))]

    english = draw_all()
    monkeypatch.setattr(messages, "catalogue", lambda _: Prefixed())
    monkeypatch.setattr(lettering, "_stencil", lambda text, size: written.add(text) or stencil(text, size))
    with speaking(language):  # Not one that is shipped, whose words would be remembered with the prefix.
        for before, after in zip(english, draw_all(), strict=True):
            assert before.data != after.data
            assert after.alt_text.startswith(prefix)
            assert (prefix in after.caption) is not drawable
    assert all(map(can_draw, written))
    assert [text for text in written if len(text) > 1 and text[0].isalpha() and text[0] != prefix] == []


def test_aimed_cells_and_the_selected_ship_are_marked_and_told():
    rules, layout = drawn(HARBOUR)
    blank = Chart.blank(rules)
    sections = [Section("Target", BoardView(blank, (), 0)), Section("Own", BoardView(blank, layout, 0))]
    one, two = (board_picture(sections, aim=aim) for aim in (0b1, 0b11))
    left, top, right, bottom = changed_box(one, two)
    assert right - left == pytest.approx(bottom - top, abs=2)
    assert two.alt_text.count("Aiming at: A1, A2.") == 1
    chosen = board_picture(sections, selected=layout[1])
    assert changed_box(chosen, board_picture(sections))[3] < top  # The player's own board stands above the target.
    assert "Selected: Ship 2 C1 to D1." in chosen.alt_text


def test_a_replay_shows_the_hits_on_a_fleet_that_is_still_hidden():
    history = history_of(played(SMALL, solo=True), 0)
    own, target = history.view.boards
    hidden = replace(history, view=replace(history.view, boards=(own, target._replace(ships=()))))
    *_, last = ImageSequence.Iterator(opened(replay_picture(hidden)))
    assert pixels_of(colours.WRECK, last.convert("RGB"))


def test_a_picture_is_the_same_without_the_fast_compressor(monkeypatch):
    match = played(SMALL)
    fast = board_of(match)
    monkeypatch.setattr(png, "compress", zlib.compress)
    assert changed_box(fast, board_of(match)) is None
