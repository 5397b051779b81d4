"""What strangers call a player. An alias is a name, so it is the same in every language."""

_ADJECTIVES = (
    "Amber", "Azure", "Bold", "Brave", "Bright", "Calm", "Coral", "Daring", "Eager", "Gentle", "Golden",
    "Happy", "Jade", "Jolly", "Keen", "Lucky", "Merry", "Misty", "Noble", "Polar", "Proud", "Quick",
    "Quiet", "Royal", "Salty", "Silver", "Steady", "Stormy", "Sunny", "Swift", "Wild", "Wise",
)  # fmt: skip
_ANIMALS = (
    "Auk", "Beluga", "Cod", "Crab", "Dolphin", "Eel", "Gannet", "Gull", "Heron", "Krill", "Lobster",
    "Manta", "Marlin", "Narwhal", "Octopus", "Orca", "Osprey", "Otter", "Pelican", "Penguin", "Petrel", "Puffin",
    "Ray", "Salmon", "Seal", "Shark", "Squid", "Tern", "Tuna", "Turtle", "Walrus", "Whale",
)  # fmt: skip


def alias_of(handle: int) -> str:
    rest, adjective = divmod(handle, len(_ADJECTIVES))
    rest, animal = divmod(rest, len(_ANIMALS))
    return f"{_ADJECTIVES[adjective]}{_ANIMALS[animal]}{100 + rest % 900}"
