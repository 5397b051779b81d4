"""Boards, hints, reviews and replays as images. Every function here may run in several threads at once."""

from bot.render.pictures.board import board_picture
from bot.render.pictures.footnotes import Footnotes
from bot.render.pictures.heat import heat_picture
from bot.render.pictures.lettering import can_draw
from bot.render.pictures.picture import Picture
from bot.render.pictures.replay import replay_picture
from bot.render.pictures.review import review_picture

__all__ = ["Footnotes", "Picture", "board_picture", "can_draw", "heat_picture", "replay_picture", "review_picture"]
