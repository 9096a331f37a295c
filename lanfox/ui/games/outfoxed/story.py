"""The storyteller's words. Each fits two short lines, which is all that a small window has for them."""

from lanfox.games.outfoxed.cast import Outfit
from lanfox.games.outfoxed.events import CaseClosed
from lanfox.text import listed

OPENING = (
    "The pie is gone from the windowsill! Only crumbs are left.",
    "Somebody has made off with the pie, and it was still warm!",
    "An empty dish, and a trail of crumbs. Who took the pie?",
)
GOALS = {
    "search": (
        "{seat} hunts for a clue.",
        "{seat} gets out the magnifying glass.",
        "{seat} follows the crumbs.",
    ),
    "reveal": ("{seat} goes knocking on doors.", "{seat} calls in the suspects.", "{seat} looks for faces."),
}
FOX_RAN = (
    "Oh no! The fox scampers on: {steps} to go.",
    "A flash of tail! The fox has {steps} to go.",
    "The fox giggles and runs: {steps} to go.",
    "Bad luck. The fox tiptoes on: {steps} to go.",
)
FOX_AT_THE_DOOR = "The fox is nearly home. One more miss and it is gone!"
MARKER = (
    "Something at the {place}! Does the thief have a {item}?",
    "A clue by the {place}: a {item}. Into the decoder!",
    "Look, at the {place}! Is that the thief's {item}?",
)
DECODED = {
    True: ("Red: yes! The thief has a {item}.", "The decoder glows red: the thief has a {item}!"),
    False: ("Green: no! The thief has no {item}.", "The decoder glows green: no {item} on the thief."),
}
CLEARED = {
    True: ("{who} has no {item}, and may go home.", "No {item} on {who}: not our thief."),
    False: ("{who} has a {item}, and may go home.", "With that {item}, it can't be {who}."),
}
KEPT = (
    "Good try! {who} fits every clue so far, and stays.",
    "Nearly! It could still be {who}. Look again.",
    "Not so fast: no clue clears {who} yet. Who else?",
)
HABITS = {
    "Alder": "drums on everything",
    "Basil": "reads only cookbooks",
    "Cora": "is never out of breath",
    "Daisy": "jingles when she sneaks",
    "Edie": "dresses up for breakfast",
    "Fern": "was up a tree all day",
    "Gorse": "is afraid of the dark",
    "Hugo": "is always ready for lunch",
    "Ivy": "knows every pantry",
    "Juno": "marches in her sleep",
    "Kit": "says he was napping",
    "Lupin": "strolls by moonlight",
    "Mabel": "has a very sweet tooth",
    "Nutty": "forgets what he buries",
    "Otto": "has sticky paws",
    "Poppy": "writes poems about pie",
}
HEADLINES = {
    "solved": "Case solved!",
    "mistaken": "The wrong fox!",
    "escaped": "The fox got away!",
    "abandoned": "The case is dropped",
}
_ENDINGS = {
    "solved": "You caught {thief}, and the pie is saved. Well done, everyone!",
    "mistaken": "It was {thief} all along, who slips away with the pie.",
    "escaped": "Down the foxhole goes {thief}, pie and all.",
    "abandoned": "Somebody left while the thief card was being opened, so the case is lost.",
}


def steps(number: int) -> str:
    return f"{number} step{'s' * (number != 1)}"


def things(outfit: Outfit) -> str:
    return listed(f"a {item}" for item in outfit)


def ending(closed: CaseClosed) -> str:
    return _ENDINGS[closed.verdict].format(thief=closed.thief or "the thief")
