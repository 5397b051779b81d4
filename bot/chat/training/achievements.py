"""Achievements in messages: a line on a last screen, a few in a player's record, and the whole list."""

from collections.abc import Sequence

from bot.chat.board.grids import bold, small
from bot.chat.core.context import Call, Feature
from bot.chat.core.names import plain_name
from bot.chat.core.screen import Button, Screen, custom_id
from bot.game.match.view import MatchView
from bot.game.training.achievements import Achievement
from bot.i18n.formats import listed
from bot.i18n.messages import _
from bot.render.training import achievements as words
from bot.render.training.puzzles import record_line
from bot.service.training.achievements import Trophies

MEDAL, LOCKED = "🏅", "🔒"


def earned_lines(earned: Sequence[Achievement], name: str | None = None) -> list[str]:
    """One line, or none."""
    return [f"{MEDAL} {bold(words.earned_line(earned, name))}"] if earned else []


def winners_lines(view: MatchView, earned: Sequence[Achievement]) -> list[str]:
    """For a game's last screen. A duel has two readers, so there the winner is named."""
    if view.kind.two_players and view.winner is not None:
        return earned_lines(earned, plain_name(view.seats[view.winner].name))
    return earned_lines(earned)


def record_lines(trophies: Trophies) -> list[str]:
    lines = [record_line(trophies.solver)] if trophies.solver.tries else []
    lines.append(bold(words.tally_line(trophies)))
    if trophies.earned:
        lines.append(f"{MEDAL} {listed(map(words.achievement_name, trophies.earned))}")
    return lines + [small(line) for line in words.next_lines(trophies)]


def achievements_button(player_id: int) -> Button:
    return Button(_("All achievements"), custom_id("achievements", player_id))


def achievements_screen(trophies: Trophies) -> Screen:
    earned = [f"{MEDAL} {words.with_goal(achievement)}" for achievement in trophies.earned]
    missing = [f"{LOCKED} {words.with_goal(achievement)}" for achievement in trophies.missing]
    return Screen([bold(words.tally_line(trophies)), *earned, *missing, small(words.conditions_line())])


async def press_achievements(call: Call, player_id: str) -> Screen:
    return achievements_screen(await call.service.achievements.of(int(player_id)))


FEATURE = Feature([], {"achievements": press_achievements})
