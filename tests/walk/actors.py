"""Who takes part in the walk, and what each of them remembers."""

from dataclasses import dataclass, field

import discord
from simcord import ChannelHandle, GuildHandle, MemberActor

# No name is part of another or of a sentence, so a search finds a leak. The first of each server is its admin.
SERVERS = (("Annika", "Bertram", "Casimir"), ("Dorothea", "Evander"))
BROWSERS = 5
GUEST_NAMES = ("Sam", "Sam", "Sam", "", "Bot 1", "Gwen") * 4 + ("\u3164",)


@dataclass(eq=False)
class Member:
    name: str
    user: MemberActor
    guild: GuildHandle
    channel: ChannelHandle
    is_admin: bool
    controls: list = field(default_factory=list)  # All that they have seen, to press when it is stale.

    @property
    def player_id(self):
        return self.user.id


@dataclass(eq=False)
class Browser:
    """A visitor, a guest or a member, as its cookie decides."""

    name: str
    headers: dict = field(default_factory=dict)
    player_id: int | None = None
    is_guest: bool = False
    pages: dict = field(default_factory=dict)  # By path, as each was last seen.


def members_of_new_servers(env):
    members = []
    for names in SERVERS:
        guild = env.create_guild()
        channel = guild.create_text_channel("games")
        admins = guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
        for name in names:
            is_admin = name == names[0]
            user = guild.add_member(env.create_user(name.lower(), global_name=name), roles=[admins] if is_admin else [])
            members.append(Member(name, user, guild, channel, is_admin))
    return members


def new_browsers():
    return [Browser(f"browser {number}") for number in range(1, BROWSERS + 1)]
