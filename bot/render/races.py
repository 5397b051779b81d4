"""The table of a race or a league in words, and where one player stands in it."""

from collections.abc import Callable, Iterable, Sequence
from string import ascii_uppercase

from bot.game.tournaments.league import TOP_DIVISION, Movement, divisions_in, tier_of
from bot.game.tournaments.tournament import YOU_ARE_OUT, Entrant, Line, Tournament
from bot.i18n.formats import Sentences, decimal, whole
from bot.i18n.messages import _, ngettext, translate
from bot.render.core.words import guesses

_ARROWS = {Movement.UP: "▲", Movement.STAYS: "", Movement.DOWN: "▼"}


def division_name(division: int, members: Iterable[Entrant] = ()) -> str:
    """Such as `Division 3B`, for the second of the third tier. A league of duels had one division in each tier."""
    if division == TOP_DIVISION or any(each.points for each in members):
        return _("Division {name}", name=division)
    tier = tier_of(division)
    repeats, letter = divmod(divisions_in(tier).index(division), len(ascii_uppercase))
    return _("Division {name}", name=f"{tier}{ascii_uppercase[letter] * (repeats + 1)}")


def score_of(race: Tournament, entrant: Entrant) -> str:
    card = entrant.card
    if entrant.points:
        points, played, games, is_absent = entrant.points
        turnout = _("absent") if is_absent else f"{played}/{games}"
        return " · ".join([ngettext("{count} point", "{count} points", points), turnout])
    if race.stage.is_over:
        return f"{guesses(race.total_of(entrant))} · {card.sunk}/{race.plan.boards}"
    boards = f"{card.played}/{race.plan.boards}"
    if not card.played:
        return boards
    # Translators: a player's average guesses, such as "average 43.5". Keep it short.
    average = _("average {average}", average=decimal(card.average(race.plan.rules)))
    return f"{average} · {boards}"


def line_detail(race: Tournament, line: Line) -> str:
    return f"{score_of(race, line.entrant)} {_ARROWS[line.movement]}".rstrip()


def table_legend(race: Tournament, table: Sequence[Line]) -> str:
    if any(line.entrant.points for line in table):
        sentences = [
            _("A win is a point, and so is every game against an absent player. The fraction is the games played.")
        ]
    elif race.stage.is_over:
        unfinished = guesses(race.plan.rules.grid.size)
        sentences = [
            _("The fraction is the boards finished. Each of the others counts as {guesses}.", guesses=unfinished)
        ]
    else:
        sentences = [_("Ranked by average guesses so far. The fraction is the boards played.")]
    if any(line.movement is not Movement.STAYS for line in table):
        sentences.append(_("▲ goes up next time, and ▼ goes down."))
    return translate(Sentences(*sentences))


def progress_lines(race: Tournament, entrant: Entrant, name_of: Callable[[Entrant], str]) -> list[str]:
    """Their place, who is just above, and what is left for them to play."""
    table = race.table(entrant.division)
    if (line := race.line_of(entrant)) is None:
        return [translate(YOU_ARE_OUT)] if entrant.is_out else []
    values = {"place": whole(line.place), "players": whole(len(table)), "score": line_detail(race, line)}
    lines = [_("Your place: {place} of {players} ({score})", **values)]
    if entrant.division and race.divisions > TOP_DIVISION:
        lines = [f"{division_name(entrant.division, [entrant])} · {lines[0]}"]
    if race.stage.is_over:
        return lines
    if line.place > 1 and entrant.card.played:
        above = table[line.place - 2].entrant
        lines.append(_("Just above you: {player} ({score})", player=name_of(above), score=score_of(race, above)))
    if not (left := race.boards_left(entrant)):
        return [*lines, _("You have played every board.")]
    to_play = ngettext(
        "{count} board to play. It counts as {guesses} unless you finish it in time.",
        "{count} boards to play. Each counts as {guesses} unless you finish it in time.",
        left,
        guesses=guesses(race.plan.rules.grid.size),
    )
    return [*lines, to_play]


def boards_waiting(race: Tournament, entrant: Entrant) -> str:
    return ngettext("{count} board waits for you", "{count} boards wait for you", race.boards_left(entrant))


def placing(entrant: Entrant) -> str:
    """For a profile, such as `Division 2A · Place 1 ▲`."""
    place = " ".join([_("Place {place}", place=entrant.place), _ARROWS[entrant.movement]]).rstrip()
    return f"{division_name(entrant.division, [entrant])} · {place}" if entrant.division else place
