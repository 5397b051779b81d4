"""Reactions, as one player hears them."""

from bot.game.reactions import Reaction
from bot.render.reactions import reaction_label, said_line
from bot.service.live.reactions import Conversation
from bot.web.core.names import isolated
from bot.web.play.schema import ChoiceJson
from bot.web.reactions.schema import ReactionsJson, SaidJson


def said_json(conversation: Conversation) -> list[SaidJson]:
    view, heard = conversation
    return [SaidJson(line=said_line(view, said, isolated), number=said.number) for said in heard]


def reactions_json(conversation: Conversation) -> ReactionsJson:
    choices = [ChoiceJson(value=reaction.value, label=reaction_label(reaction)) for reaction in Reaction]
    return ReactionsJson(said=said_json(conversation), choices=choices)
