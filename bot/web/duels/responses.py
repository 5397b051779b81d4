"""An invitation, for whoever has its link."""

from bot.i18n.messages import Message, _, translate
from bot.render.duels import terms_of
from bot.render.party.words import RULES
from bot.service.duels.invitations import Invitation
from bot.web.core.names import isolated
from bot.web.duels.schema import InvitationJson

TAKEN = Message("This invitation has been taken, or has expired. Ask your friend for a new one.")


def invitation_json(invitation: Invitation) -> InvitationJson:
    host = isolated(invitation.host)
    headline = _("{player} challenges you to Battleship", player=host)
    terms = terms_of(invitation.rules, invitation.pace, invitation.time_s)
    if invitation.is_party:
        headline, terms = _("{player} invites you to a Battleship party", player=host), translate(RULES)
    return InvitationJson(
        headline=headline,
        terms=terms,
        refusal=None if invitation.is_open else translate(TAKEN),
        ownGameId=str(invitation.game_id) if invitation.is_seated else None,
    )
