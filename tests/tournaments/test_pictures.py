from io import BytesIO

from PIL import Image

from bot.game.match.states import Ending
from bot.game.tournaments.knockout import FINAL, Bracket
from bot.render.pictures.bracket import bracket_picture
from bot.render.pictures.drawing import colours
from bot.render.tournaments import parts_of


def test_no_part_of_any_bracket_outgrows_a_phone():
    for players in (2, 5, 33):
        bracket, names = Bracket.draw(players, 5), dict.fromkeys(range(1, players + 1), "W" * 20)
        for part in parts_of(bracket):
            picture = bracket_picture(bracket, part, names, "Cup")
            assert max(Image.open(BytesIO(picture.data)).size) < 1000
            assert len(picture.alt_text) <= 1024


def test_a_champion_is_marked_and_a_name_beyond_the_font_goes_in_the_caption():
    names, before = {1: "太郎", 2: "Ann 🌸"}, Bracket.draw(2)
    pictures = [
        bracket_picture(each, FINAL, names, "Cup") for each in (before, before.after_game(FINAL, Ending.SUNK, 0))
    ]
    painted = [{colour for _, colour in Image.open(BytesIO(each.data)).getcolors(1 << 16)} for each in pictures]
    assert [colours.FLASH in each for each in painted] == [False, True]
    assert pictures[1].caption == "[1] 太郎"
    assert "Final: 太郎 beat Ann 🌸" in pictures[1].alt_text
