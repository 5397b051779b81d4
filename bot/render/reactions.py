"""Reactions, in the reader's language."""

from collections.abc import Callable

from bot.game.match.view import MatchView
from bot.game.party.view import PartyView
from bot.game.reactions import Reaction
from bot.i18n.messages import Message, _, translate
from bot.render.core.titles import names_in
from bot.render.party.words import name_in_party
from bot.service.live.reactions import Said

_WORDS = {
    Reaction.GOOD_LUCK: ("🍀", Message("Good luck!")),
    Reaction.NICE_SHOT: ("🎯", Message("Nice shot!")),
    # Translators: friendly, about one's own mistake or bad luck.
    Reaction.OOPS: ("😅", Message("Oops!")),
    # Translators: said to a rival after a game, whoever won.
    Reaction.GOOD_GAME: ("🤝", Message("Good game!")),
    Reaction.THANKS: ("😊", Message("Thanks!")),
}


def reaction_label(reaction: Reaction) -> str:
    emoji, words = _WORDS[reaction]
    return f"{emoji} {translate(words)}"


def said_line(view: MatchView | PartyView, said: Said, write_name: Callable[[str], str]) -> str:
    if isinstance(view, PartyView):
        name = name_in_party(view, said.seat, write_name)
    else:
        name = names_in(view, write_name)[said.seat]
    # Translators: what a player has said, such as "Ann: Good game!".
    return _("{player}: {reaction}", player=name, reaction=reaction_label(said.reaction))
