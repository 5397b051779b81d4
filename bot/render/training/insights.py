"""A player's form and hiding habits, in words."""

from bot.ai.learning.insights import Habit, HabitKind
from bot.game.board.grid import cells_of
from bot.game.board.rules import STANDARD
from bot.game.parsing.coordinates import cell_name
from bot.i18n.formats import decimal, percent
from bot.i18n.messages import Message, _, ngettext, translate
from bot.service.training.insights import FEWEST_GAMES, FEWEST_SHOTS, Form, Practice, efficiency

_ADVICE = {
    Practice.HUNTING: Message("Practise hunting: fire into open water, where the ships still afloat have most room."),
    Practice.FINISHING: Message(
        "Practise finishing: after a hit, stay with that ship, and fire on the side where it has most room."
    ),
    Practice.NOTHING: Message("You waste hardly a shot, so the rest is luck and where you hide your own ships."),
}
_TASTES = {
    HabitKind.EDGE: Message("You hug the edges."),
    HabitKind.INLAND: Message("You stay away from the edges."),
    HabitKind.ACROSS: Message("You lay ships across."),
    HabitKind.DOWN: Message("You lay ships downwards."),
}
_ZONES = (
    (Message("You favour the top left."), Message("You favour the top."), Message("You favour the top right.")),
    (Message("You favour the left."), Message("You favour the centre."), Message("You favour the right.")),
    (
        Message("You favour the bottom left."),
        Message("You favour the bottom."),
        Message("You favour the bottom right."),
    ),
)


def form_title(form: Form) -> str:
    return ngettext("Insights: your last {count} game", "Insights: your last {count} games", len(form.games))


def average_lines(form: Form) -> list[str]:
    lines = [_("Skill: {skill} out of 100", skill=decimal(form.skill, places=0))]
    if form.guesses is not None:
        lines.append(_("Guesses to sink the fleet: {guesses} on average", guesses=decimal(form.guesses)))
    return lines


def phase_lines(form: Form) -> list[str]:
    hunting, finishing = (
        {"share": percent(efficiency(phase)), "shots": decimal(form.wasted_shots(phase))}
        for phase in (form.hunting, form.finishing)
    )
    return [
        _("Hunting for a ship: {share} of the best chance, wasting {shots} shots a game", **hunting),
        _("Finishing a wounded one: {share} of the best chance, wasting {shots} shots a game", **finishing),
    ]


def practice_line(form: Form) -> str:
    return translate(_ADVICE[form.practice])


def too_few_games(form: Form) -> str:
    return _(
        "Too few games for insights: you have {games} of the {needed} needed.",
        games=len(form.games),
        needed=FEWEST_GAMES,
    )


def games_counted() -> str:
    return _(
        "This counts finished games under the standard rules, without hints, in which you fired {shots} shots or more.",
        shots=FEWEST_SHOTS,
    )


def hiding_title() -> str:
    return _("What the expert knows about you")


def too_few_fleets(fleets: int) -> str:
    return _(
        "Too little so far: it has seen {fleets} of the {needed} fleets that it needs, from finished games on the "
        "standard board in which you had ships.",
        fleets=fleets,
        needed=FEWEST_GAMES,
    )


def fleets_seen(fleets: int) -> str:
    return ngettext(
        "Where it expects your ships, from your last {count} fleet.",
        "Where it expects your ships, from your last {count} fleets.",
        fleets,
    )


def habit_line(habit: Habit) -> str:
    if habit.kind is HabitKind.SAME_FLEET:
        return _("You used the very same layout in {times} of {total} games.", times=habit.times, total=habit.out_of)
    if habit.kind is HabitKind.SAME_POSITION:
        cells = [cell_name(STANDARD, cell) for cell in cells_of(habit.ship)]
        return _(
            "You put a ship from {first} to {last} in {times} of {total} layouts.",
            first=cells[0],
            last=cells[-1],
            times=habit.times,
            total=habit.out_of,
        )
    # Translators: {habit} is a whole sentence, such as "You hug the edges."
    return _(
        "{habit} That is {share} of your ships, against {by_chance} at random.",
        habit=_ZONES[habit.zone[0]][habit.zone[1]] if habit.zone else _TASTES[habit.kind],
        share=percent(habit.times / habit.out_of),
        by_chance=percent(habit.by_chance),
    )


def no_habits() -> str:
    return _("It has noticed no habit of yours.")
