"""All that a module of commands needs, in one import."""

from bot.chat.autocomplete import AUTOCOMPLETE_TIMEOUT_S, MAX_CHOICE_LENGTH, MAX_CHOICES, suggests
from bot.chat.context import Call, Feature, Interaction, Outcome, Press, ServingClient, actor_of, name_of
from bot.chat.failures import OWN_FAULT, STORAGE_TROUBLE, UNSENT, explain
from bot.chat.responding import ALREADY_ACKNOWLEDGED, UNKNOWN_INTERACTION, Options, answers, log, respond

__all__ = [
    "ALREADY_ACKNOWLEDGED", "AUTOCOMPLETE_TIMEOUT_S", "MAX_CHOICES", "MAX_CHOICE_LENGTH", "OWN_FAULT",
    "STORAGE_TROUBLE", "UNKNOWN_INTERACTION", "UNSENT", "Call", "Feature", "Interaction", "Options", "Outcome", "Press",
    "ServingClient", "actor_of", "answers", "explain", "log", "name_of", "respond", "suggests",
]  # fmt: skip
