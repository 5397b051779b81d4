"""The same game in a terminal: coloured on a screen, plain when piped."""

import signal
import sys
from collections.abc import Iterable

from rich.console import Console
from rich.text import Text

from bot.game.errors import Refusal
from bot.game.rules import Opponent, Rules
from bot.game.view import MatchView
from bot.render.grid import LEGEND, board_grid
from bot.render.report import LOST, WON, player_report
from bot.render.words import fleet_state
from bot.service.actor import Actor
from bot.service.errors import NoGame, TooManyGames
from bot.service.service import Service

LOCAL_PLAYER = 1  # Far below any Discord id.
GRID_COLOURS = {r"\.": "blue", r"\*": "green", "%": "cyan", r"(?<=[ \[])X": "bold red", r"[\[\]]": "bold yellow"}
NEWS_COLOURS = {
    "HIT .*!!!": "bold red",
    "MISS!!!": "cyan",
    WON: "bold green",
    LOST: "bold red",
    "Incorrect input": "yellow",
}
HELP = f"Type a row and a column to fire, or exit to resign. Ctrl+D keeps the game for --resume.\n{LEGEND}"


class Terminal:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._console = Console(soft_wrap=True, highlight=False)
        self._actor = Actor(LOCAL_PLAYER, "You", channel_id=1)

    async def start(self, rules: Rules, opponent: Opponent) -> MatchView:
        """Each unfinished game keeps a channel of its own, so a new one discards nothing."""
        kept = await self._service.games.live(self._actor)
        self._actor = self._actor._replace(channel_id=1 + max(map(_channel, kept), default=0))
        try:
            view = (await self._service.games.start(self._actor, rules, opponent)).view
        except TooManyGames:
            raise Refusal(
                f"You have {len(kept)} unfinished games, the most allowed. "
                "Run `battleship play --resume` to finish one, or to `exit` it."
            ) from None
        if kept:
            self._say(["Your unfinished game is kept: --resume returns to it after this one."])
        return view

    async def resume(self) -> MatchView:
        if not (kept := await self._service.games.live(self._actor)):
            raise NoGame("There is no unfinished game to resume. Start one with `battleship play`.")
        self._actor = self._actor._replace(channel_id=_channel(kept[-1]))
        return kept[-1]

    async def play(self, view: MatchView) -> None:
        self._show(view)
        while not view.status.is_over:
            try:
                line = _read_line()
            except (EOFError, KeyboardInterrupt):
                self._say(["", "Game saved. Continue it with `battleship play --resume`."])
                return
            try:
                view = await self._obey(view, line)
            except Refusal as refusal:
                self._say([str(refusal)])

    async def _obey(self, view: MatchView, line: str) -> MatchView:
        games, actor = self._service.games, self._actor
        word, _, rest = line.strip().removeprefix("/").partition(" ")
        match word.lower():
            case "help" | "?":
                self._say([HELP])
                return view
            case "exit" | "quit":
                snapshot = await games.resign(actor)
            case "board":
                snapshot = await games.show(actor)
            case "fire":
                snapshot = await games.fire(actor, rest)
            case _:
                snapshot = await games.fire(actor, line)
        self._show(snapshot.view)
        return snapshot.view

    def _show(self, view: MatchView) -> None:
        report = player_report(view, fire_command="")
        self._say(["", *report.news])
        for title, board in report.sections:
            self._console.print(Text(f"\n{title}", "bold"))
            self._print(board_grid(board), GRID_COLOURS)
            self._say([fleet_state(board.chart)])
        self._say(report.notes)

    def _say(self, lines: Iterable[str]) -> None:
        for line in lines:
            self._print(line.replace("`", ""), NEWS_COLOURS)

    def _print(self, plain: str, colours: dict[str, str]) -> None:
        text = Text(plain)
        for pattern, style in colours.items():
            text.highlight_regex(pattern, style)
        self._console.print(text)


def _channel(view: MatchView) -> int:
    return view.seats[view.seat].channel_id or 0


def _read_line() -> str:
    """Blocks the event loop, which has nothing else to do here."""
    # asyncio's own Ctrl+C handler would only take effect after the next line had been typed.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return input("\nYour move (or help, exit): " if sys.stdin.isatty() else "")
    finally:
        signal.signal(signal.SIGINT, previous)
