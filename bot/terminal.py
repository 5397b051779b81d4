"""The same game in a terminal: coloured on a screen, plain when piped."""

import signal
import sys
from collections.abc import Iterable

from rich.console import Console
from rich.text import Text

from bot.game.errors import Refusal
from bot.game.rules import Opponent, Rules
from bot.game.states import Ending
from bot.game.view import MatchView
from bot.render.coaching import HEAT_LEGEND, HINT_COST, heat_grid, hint_lines, placing_help, review_lines, review_table
from bot.render.grid import LEGEND, board_grid
from bot.render.report import LOST, WON, player_report
from bot.render.words import fleet_state
from bot.service.actor import Actor, Snapshot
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
HELP = f"""\
Type a row and a column to fire. Other words:
  hint      the best shot, and a heat map
  place     arrange your fleet before the first shot (or: shuffle)
  review    look back on your last finished game
  board     show the game again
  exit      resign. Ctrl+D or Ctrl+C keeps the game for --resume instead
{LEGEND}"""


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
            if (line := _read_line("Your move (or help, exit): ")) is None:
                self._say(["", "Game saved. Continue it with `battleship play --resume`."])
                return
            view = await self._obey(view, line)
        # A script's leftover shots are passed over, and a person is asked just once.
        while view.ending is Ending.SUNK and (line := _read_line("Type review, or Enter to leave: ")) is not None:
            if _split(line)[0] == "review":
                await self._obey(view, line)
            if sys.stdin.isatty() or _split(line)[0] in ("review", "exit", "quit"):
                return

    async def _obey(self, view: MatchView, line: str) -> MatchView:
        try:
            snapshot = await self._run(*_split(line), line)
        except Refusal as refusal:
            self._say([str(refusal)])
            return view
        if snapshot is None:
            return view
        self._show(snapshot.view)
        return snapshot.view

    async def _run(self, word: str, rest: str, line: str) -> Snapshot | None:
        """Returns the game if it should be shown again."""
        service, actor = self._service, self._actor
        match word:
            case "help" | "?":
                self._say([HELP])
            case "hint":
                (view, _), advice = await service.coach.hint(actor)
                self._say(hint_lines(view.rules, advice))
                self._print(heat_grid(view.target.chart, advice), GRID_COLOURS)
                self._say([HEAT_LEGEND, HINT_COST])
            case "review":
                (view, _), review = await service.coach.review(actor)
                self._say([review_table(view.rules, review.shots), "", *review_lines(view, review)])
            case "place" if not rest:
                self._say(placing_help((await service.fleets.place(actor, None)).view, "place "))
            case "place":
                return await service.fleets.place(actor, rest)
            case "shuffle":
                return await service.fleets.shuffle(actor)
            case "exit" | "quit":
                return await service.games.resign(actor)
            case "board":
                return await service.games.show(actor)
            case _:
                return await service.games.fire(actor, rest if word == "fire" else line)
        return None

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


def _split(line: str) -> tuple[str, str]:
    word, _, rest = line.strip().removeprefix("/").partition(" ")
    return word.lower(), rest.strip()


def _read_line(prompt: str) -> str | None:
    """None at the end of input. Blocks the event loop, which has nothing else to do here."""
    # asyncio's own Ctrl+C handler would only take effect after the next line had been typed.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return input(f"\n{prompt}" if sys.stdin.isatty() else "")
    except (EOFError, KeyboardInterrupt):
        return None
    finally:
        signal.signal(signal.SIGINT, previous)
