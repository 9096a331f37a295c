"""The size and the settings of each game's shortest table."""

SHORT = {
    "chicken": (5, {"roles": "mother, hen, chick, rooster"}),
    "forest": (2, {"points": "16", "level": "easy"}),
    "outfoxed": (3, {"fox-speed": "5"}),
}
