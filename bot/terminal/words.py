"""The words that a player types in the terminal, and the sentences that mention them."""

from enum import StrEnum, auto

from rich.cells import cell_len

from bot.game.errors import NextStep, Refusal
from bot.game.parsing.typed_text import MAX_INPUT_LENGTH, folded
from bot.game.parsing.typed_words import Glossary, in_both_languages
from bot.i18n.languages import cached_per_language
from bot.i18n.messages import Translatable, _, pgettext, translate
from bot.render.core.grid import MARKS_MEAN

_WORD_WIDTH = 10


class Command(StrEnum):
    FIRE = auto()
    HELP = auto()
    HINT = auto()
    PLACE = auto()
    SHUFFLE = auto()
    REVIEW = auto()
    BOARD = auto()
    EXIT = auto()


def _spellings() -> dict[Command, str]:
    return {
        # Translators: this and the next six are the terminal's commands, with | between spellings. The first is the
        # one that is shown. Whole words only, since a single letter is a row.
        Command.HELP: pgettext("typed words", "help"),
        Command.HINT: pgettext("typed words", "hint"),
        Command.PLACE: pgettext("typed words", "place"),
        Command.SHUFFLE: pgettext("typed words", "shuffle"),
        Command.REVIEW: pgettext("typed words", "review"),
        Command.BOARD: pgettext("typed words", "board"),
        Command.EXIT: pgettext("typed words", "exit|quit"),
    }


@cached_per_language()
def _glossary() -> Glossary:
    lists = [each for spellings in in_both_languages(_spellings) for each in spellings.items()]
    return Glossary({word: command for command, words in lists for word in words.split("|")})


def word_for(command: Command) -> str:
    return _spellings()[command].partition("|")[0]


def read_command(line: str) -> tuple[Command, str]:
    """The command and what follows it. Whatever is no other command is a shot."""
    if len(line) > MAX_INPUT_LENGTH:
        return Command.FIRE, line  # Which refuses it.
    plain = folded(line).lstrip("/`'\"“«「 ")
    if plain.partition(" ")[0] == "?":
        return Command.HELP, ""
    if first := _glossary().first_word(plain):
        return Command(first[0]), first[1].strip("`'\"”»」.!。 ")
    return Command.FIRE, line


class _Help(Translatable):
    def translated(self) -> str:
        shuffle = word_for(Command.SHUFFLE)
        meanings = {
            Command.HINT: _("the best shot, and a heat map"),
            Command.PLACE: _("arrange your fleet before the first shot (or: {shuffle})", shuffle=shuffle),
            Command.REVIEW: _("look back on your last finished game"),
            Command.BOARD: _("show the game again"),
            Command.EXIT: _("resign. Ctrl+D or Ctrl+C keeps the game for --resume instead"),
        }
        words = {command: word_for(command) for command in meanings}
        width = max(_WORD_WIDTH, *(cell_len(word) + 2 for word in words.values()))
        table = [f"  {word}{' ' * (width - cell_len(word))}{meanings[command]}" for command, word in words.items()]
        return "\n".join([_("Type a row and a column to fire. Other words:"), *table, translate(MARKS_MEAN)])


help_text = _Help()


def refusal_text(refusal: Refusal) -> str:
    cause = translate(refusal.message)
    return f"{cause} {_next_step(refusal.next_step)}".rstrip()


def _next_step(step: NextStep | None) -> str:
    match step:
        case NextStep.START_GAME | NextStep.START_OR_FETCH_GAME:
            return _("Start one with `battleship play`.")
        case NextStep.START_DUEL | NextStep.START_PARTY:
            return _("Duels are played in Discord.")
        case NextStep.LIST_GAMES:
            return _("`battleship play --resume` returns to your latest game.")
        case NextStep.SHOW_BOARD:
            return _("Type `{board}` to see where you stand.", board=word_for(Command.BOARD))
        case NextStep.REVIEW_LATER:
            return _("Type `{review}` once it is over.", review=word_for(Command.REVIEW))
    return ""
