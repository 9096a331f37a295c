"""The storyteller's wordings."""

VERDICTS = {
    "chickens": "The Chickens win",
    "foxes": "The Foxes win",
    "draw": "A draw",
    "unfinished": "No winner",
}
WHY = {
    "no_foxes": "All the Foxes are out",
    "egg": "The last Fox can't eat the Egg",
    "outnumbered": "There are more Foxes than Chickens",
    "prize": "The Prize Chicken was eaten two Days ago",
    "missing": "A Chicken left just as the result was being shown",
    "hen": "The Mother Hen and the last Fox can't beat each other",
    "stalemate": "Nobody went out for five Nights and Days",
    "too_few": "Too few players are left to go on",
}

DEALT = (
    "The cards are dealt. Everyone in the yard looks like a chicken. Not everyone is.",
    "The cards are dealt. The farmer counts the chickens, and doesn't see the red tail.",
    "The cards are dealt. Somebody's feathers are only glued on.",
)
NIGHTFALL = (
    "Night {night}. The door is shut, and the chickens close their eyes.",
    "Night {night}. The moon climbs over the barn. Something moves in the dark.",
    "Night {night}. The farmhouse lamp goes out, and the straw begins to rustle.",
    "Night {night}. Everyone is snoring. But somebody is only pretending.",
    "Night {night}. The old dog is asleep again, and somebody has noticed.",
    "Night {night}. The owl sees two eyes shine in the dark.",
)
QUIET_DAWN = (
    "Dawn. The chickens count each other twice. Nobody was eaten.",
    "Dawn. There are paw prints all around the barn, but nobody was eaten.",
    "Dawn. The grass is wet and the sun is warm. Nobody was eaten.",
    "Dawn. Everyone blinks at everyone else. Nobody was eaten.",
)
DAWN = (
    "Dawn, and the yard is too quiet.",
    "Dawn. The barn door is open.",
    "Dawn. The sun comes up, and somebody is missing.",
    "Dawn. A feather drifts across the yard.",
)
LOSSES = {
    "eaten": (
        "{seat} was eaten. Only a warm place in the straw is left.",
        "{seat} was eaten. A trail of feathers leads under the fence.",
        "{seat} was eaten, and somebody doesn't want any breakfast.",
        "{seat} was eaten, and somebody is trying not to hiccup.",
    ),
    "spotted": (
        "{seat} was caught peeking, and was eaten.",
        "One small eye shone in the dark: {seat} was caught peeking, and eaten.",
    ),
    "rooster": (
        "The Rooster chased {seat} away, over the fence.",
        "Wings flapped at midnight: the Rooster chased {seat} away.",
    ),
}
CARD_OF_A_FOX = (
    "Off come the feathers: {seat} was {card}!",
    "Look, a red tail! {seat} was {card}!",
    "{seat} was {card}, and had such an honest face.",
)
CARD_OF_A_CHICKEN = (
    "{seat} was {card}.",
    "The card is turned over: {seat} was {card}.",
    "Poor {seat} was {card} all along.",
)
DAY = (
    "Day {day}. Who has feathers in their teeth? {votes} will put a player out.",
    "Day {day}. Everyone meets in the yard. {votes} will put a player out.",
    "Day {day}. Nobody wants to lay an egg today. {votes} will put a player out.",
    "Day {day}. Who looks a little too full? {votes} will put a player out.",
)
VOTE = (
    "The shadows grow long. Time to vote.",
    "Enough clucking. Time to vote.",
    "The sun touches the barn roof. Time to vote.",
)
CHASED = (
    "Feathers fly, and {seat} is voted out.",
    "The gate opens: {seat} is voted out.",
    "The farm has decided: {seat} is voted out.",
)
NOBODY_CHASED = (
    "A lot of noise, but nobody is voted out.",
    "The farm can't agree, so nobody is voted out.",
    "The gate stays shut. Nobody is voted out.",
)
SEALED = (
    "A cold wind blows. The ghost of {seat} has guessed who is a Fox.",
    "The ghost of {seat} has guessed who is a Fox, and hides the name under a tree.",
    "The gate moves by itself. The ghost of {seat} has guessed who is a Fox.",
)
TRUTH = (
    "And now, what really happened.",
    "The owl saw everything, and is ready to talk.",
    "The paw prints tell the true story.",
)
GUESSES = (
    "Here are the ghosts' guesses.",
    "And what did the ghosts think?",
)
