"""One sitting at the terminal: reads a command, calls the service, and shows what happened."""

from bot.game.board.rules import Opponent, Rules
from bot.game.errors import NextStep, Refusal
from bot.game.match.states import Ending, PlayerKind
from bot.i18n.messages import Message, Plural, _, translate
from bot.render.training.coaching import (
    HEAT_MARKS_MEAN,
    NOW_HINTED,
    heat_grid,
    hint_lines,
    placing_help,
    review_lines,
    review_table,
)
from bot.service.core.actor import LOCAL_PLAYER, Actor, Snapshot
from bot.service.core.errors import NoGame, TooManyGames
from bot.service.core.views import HostedView
from bot.service.service import Service
from bot.terminal.display import Display
from bot.terminal.keyboard import is_person, read_line
from bot.terminal.words import Command, help_text, read_command, refusal_text, word_for


class Terminal:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._display = Display()
        self._actor = Actor(LOCAL_PLAYER, "You", channel_id=1, kind=PlayerKind.LOCAL)

    async def start(self, rules: Rules, opponent: Opponent) -> HostedView:
        """Each unfinished game keeps a channel of its own, so a new one discards nothing."""
        kept = await self._service.games.live(self._actor)
        self._actor = self._actor._replace(channel_id=1 + max(map(_channel, kept), default=0))
        try:
            view = (await self._service.games.start(self._actor, rules, opponent)).view
        except TooManyGames:
            raise Refusal(_too_many(len(kept))) from None
        if kept:
            self._display.say([_("Your unfinished game is kept: --resume returns to it after this one.")])
        return view

    async def resume(self) -> HostedView:
        if not (kept := await self._service.games.live(self._actor)):
            raise NoGame(Message("There is no unfinished game to resume."), NextStep.START_GAME)
        self._actor = self._actor._replace(channel_id=_channel(kept[-1]))
        return kept[-1]

    async def play(self, view: HostedView) -> None:
        self._display.turn(view)
        prompt = _("Your move (or {help}, {exit}):", help=word_for(Command.HELP), exit=word_for(Command.EXIT))
        while not view.status.is_over:
            if (line := read_line(prompt)) is None:
                self._display.say(["", _("Game saved. Continue it with `battleship play --resume`.")])
                return
            view = await self._obey(view, line)
        if view.ending is Ending.SUNK:
            await self._offer_review(view)

    async def _offer_review(self, view: HostedView) -> None:
        """A script's leftover shots are passed over, and a person is asked just once."""
        prompt = _("Type {review}, or Enter to leave:", review=word_for(Command.REVIEW))
        while (line := read_line(prompt)) is not None:
            command, _rest = read_command(line)
            if command is Command.REVIEW:
                await self._obey(view, line)
            if is_person() or command in (Command.REVIEW, Command.EXIT):
                return

    async def _obey(self, view: HostedView, line: str) -> HostedView:
        try:
            snapshot = await self._run(*read_command(line))
        except Refusal as refusal:
            self._display.say([refusal_text(refusal)], "yellow")
            return view
        if snapshot is None:
            return view
        self._display.turn(snapshot.view)
        return snapshot.view

    async def _run(self, command: Command, rest: str) -> Snapshot | None:
        """Returns the game if it should be shown again."""
        service, actor = self._service, self._actor
        match command:
            case Command.HELP:
                self._display.say([translate(help_text)])
            case Command.HINT:
                await self._hint()
            case Command.REVIEW:
                await self._review()
            case Command.PLACE if not rest:
                view = (await service.fleets.place(actor, None)).view
                self._display.say(placing_help(view, f"{word_for(Command.PLACE)} "))
            case Command.PLACE:
                return await service.fleets.place(actor, rest)
            case Command.SHUFFLE:
                return await service.fleets.shuffle(actor)
            case Command.EXIT:
                return await service.games.resign(actor)
            case Command.BOARD:
                return await service.games.show(actor)
            case Command.FIRE:
                return await service.games.fire(actor, rest)
        return None

    async def _hint(self) -> None:
        hint, display = await self._service.coach.hint(self._actor), self._display
        view = hint.snapshot.view
        display.say(hint_lines(view.rules, hint.advice, name_cell=display.name_cell))
        display.grid(heat_grid(view.target.chart, hint.advice))
        display.say([translate(HEAT_MARKS_MEAN), translate(NOW_HINTED)])

    async def _review(self) -> None:
        reviewed, display = await self._service.coach.review(self._actor), self._display
        view, review = reviewed.snapshot.view, reviewed.review
        display.say([review_table(view.rules, review.shots), ""])
        display.say(review_lines(view, review, name_cell=display.name_cell))


def _channel(view: HostedView) -> int:
    return view.channel_id or 0


def _too_many(games: int) -> Plural:
    return Plural(
        "You have {count} unfinished game, the most allowed. "
        "Run `battleship play --resume` to finish one, or to `{exit}` it.",
        "You have {count} unfinished games, the most allowed. "
        "Run `battleship play --resume` to finish one, or to `{exit}` it.",
        games,
        exit=word_for(Command.EXIT),
    )
