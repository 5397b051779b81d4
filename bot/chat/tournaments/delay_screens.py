"""The news that a knockout has been put off."""

from bot.chat.core.screen import Screen
from bot.chat.tournaments.entry_screens import entry_rows, start_line
from bot.chat.tournaments.screen_parts import title
from bot.game.tournaments.tournament import Tournament
from bot.i18n.messages import _


def put_off_screen(tournament: Tournament) -> Screen:
    news = _(
        "I was offline when {tournament} should have begun, so I have put it off. "
        "An admin can start it sooner with `/tournament start`.",
        tournament=title(tournament),
    )
    return Screen([f"🏆 {news}", start_line(tournament)], entry_rows(tournament), private=False)
