"""The `game` option: its suggestions, and reading what was picked.

A suggestion's value is a game's id. Discord sends the label instead once the player edits it, so labels are read too.
"""

from collections import Counter
from collections.abc import Mapping
from datetime import UTC, datetime

from bot.chat.core.autocomplete import MAX_CHOICE_LENGTH, MAX_CHOICES, suggests
from bot.game.errors import IncorrectInput
from bot.game.match.states import other_seat
from bot.i18n.formats import date, listed
from bot.i18n.messages import Message, _
from bot.render.core.titles import game_title
from bot.render.core.words import opponent_name
from bot.service.core.actor import Actor
from bot.service.service import Service
from db.play.records import FinishedGame

LIVE_GAME_DESCRIPTION = "Which of your games here (default: the one you last had on screen)"
GAME_DESCRIPTION = "Which finished game (default: your last)"
GAMES_SEARCHED = 200
LARGEST_ID = (1 << 63) - 1

Labels = Mapping[int, str]  # By game id.


@suggests
async def suggest_live_games(service: Service, actor: Actor, typed: str) -> list[tuple[str, str]]:
    return _choices(await _live_labels(service, actor), typed)


@suggests
async def suggest_games(service: Service, actor: Actor, typed: str) -> list[tuple[str, str]]:
    return _choices(await _finished_labels(service, actor, GAMES_SEARCHED if typed else MAX_CHOICES), typed)


async def live_game_id(service: Service, actor: Actor, picked: str | None) -> int | None:
    if picked is None:
        return None
    return _as_id(picked) or _the_one_game(await _live_labels(service, actor), picked)


async def finished_game_id(service: Service, actor: Actor, picked: str | None) -> int | None:
    if picked is None:
        return None
    return _as_id(picked) or _the_one_game(await _finished_labels(service, actor, GAMES_SEARCHED), picked)


async def _live_labels(service: Service, actor: Actor) -> Labels:
    views = await service.games.live(actor)
    here = [view for view in views if view.channel_id == actor.channel_id]
    return _distinct({view.id: game_title(view, view.seats[other_seat(view.seat)].name) for view in here})


async def _finished_labels(service: Service, actor: Actor, limit: int) -> Labels:
    return _distinct({game.id: _finished_label(game) for game in await service.coach.finished(actor, limit)})


def _finished_label(game: FinishedGame) -> str:
    ended = f"{date(game.ended_at)} {datetime.fromtimestamp(game.ended_at, UTC):%H:%M} UTC"
    details = listed([opponent_name(game.opponent), f"{game.rows}×{game.cols}", ended])
    if game.won is None:
        return _("No result: {game}", game=details)
    return _("Won: {game}", game=details) if game.won else _("Lost: {game}", game=details)


def _distinct(labels: Labels) -> Labels:
    """Games that read alike are told apart by the end of their ids, which never changes."""
    shortened = {game_id: label[: MAX_CHOICE_LENGTH - 6] for game_id, label in labels.items()}
    uses = Counter(shortened.values())
    return {
        game_id: label if uses[label] == 1 else f"{label} #{game_id % 10_000:04}"
        for game_id, label in shortened.items()
    }


def _choices(labels: Labels, typed: str) -> list[tuple[str, str]]:
    return [(labels[game_id], str(game_id)) for game_id in _matching(labels, typed)]


def _matching(labels: Labels, typed: str) -> list[int]:
    return [game_id for game_id, label in labels.items() if typed.strip().casefold() in label.casefold()]


def _as_id(picked: str) -> int | None:
    return int(picked) if picked.isdecimal() and int(picked) <= LARGEST_ID else None


def _the_one_game(labels: Labels, typed: str) -> int:
    exact = [game_id for game_id, label in labels.items() if label == typed.strip()]
    found = exact or _matching(labels, typed)
    if len(found) != 1:
        raise IncorrectInput(Message("pick a game from the list, or leave `game` out for your last one."))
    return found[0]
