"""The storyteller's wordings."""

VERDICTS = {
    "chickens": "The Chickens win",
    "foxes": "The Foxes win",
    "draw": "A draw",
    "unfinished": "Unfinished",
}
WHY = {
    "no_foxes": "Not one Fox is left on the farm",
    "egg": "The last Fox can't crack the Egg",
    "outnumbered": "The Foxes outnumber the Chickens",
    "prize": "Two Days have gone by since the Prize Chicken was eaten",
    "missing": "A Chicken went missing just as the last one's fate was being told",
    "hen": "The Mother Hen and the last Fox can't outdo each other",
    "stalemate": "Five Nights and Days have passed with nobody out",
    "too_few": "Too few players are left to go on",
}

DEALT = (
    "The cards are dealt. Everyone in the yard looks like a chicken. Not everyone is.",
    "The cards are dealt. The farmer counts the flock, and misses a bushy tail.",
    "The cards are dealt. Somebody's feathers are only glued on.",
)
NIGHTFALL = (
    "Night {night}. The coop door creaks shut, and one by one the heads go under the wings.",
    "Night {night}. The moon climbs over the barn. Something slips off its perch.",
    "Night {night}. The farmhouse lamp goes out, and the straw begins to rustle.",
    "Night {night}. Fog rolls in from the pond. Not all of the snoring is real.",
    "Night {night}. The old dog is asleep again, and somebody has noticed.",
    "Night {night}. An owl asks who. Nobody is saying.",
)
QUIET_DAWN = (
    "Dawn. The flock counts itself twice, and nobody was eaten.",
    "Dawn. There are paw prints all around the coop, but nobody was eaten.",
    "Dawn. Dew on the grass, and not a feather out of place: nobody was eaten.",
    "Dawn. Everyone blinks at everyone else. Nobody was eaten.",
)
DAWN = (
    "Dawn, and the yard is too quiet.",
    "Dawn. The coop door is swinging on its hinge.",
    "Dawn. The sun comes up on a gap in the row.",
    "Dawn. A feather drifts across the yard.",
)
LOSSES = {
    "eaten": (
        "{seat} was eaten. Only a warm dent in the straw is left.",
        "{seat} was eaten. A trail of feathers leads under the fence.",
        "{seat} won't be wanting breakfast, having been eaten.",
        "{seat} was eaten, and somebody is trying not to hiccup.",
    ),
    "spotted": (
        "{seat} peeked once too often, was spotted, and was eaten.",
        "One small eye shone in the dark: {seat} was spotted peeking, and eaten.",
    ),
    "rooster": (
        "The Rooster chased {seat} over the hedge and far away.",
        "There was a great flapping at midnight: the Rooster has chased {seat} out.",
    ),
}
CARD_OF_A_FOX = (
    "Off come the feathers: {seat} was {card}!",
    "A red tail gives it away. {seat} was {card}!",
    "{seat} was {card}, and had such an honest face.",
)
CARD_OF_A_CHICKEN = (
    "{seat} was {card}.",
    "The card is turned over: {seat} was {card}.",
    "Poor {seat} was {card} all along.",
)
DAY = (
    "Day {day}. Who has straw in their teeth? It takes {votes} to chase someone out.",
    "Day {day}. The flock gathers at the trough. It takes {votes} to chase someone out.",
    "Day {day}. Nobody feels like laying. It takes {votes} to chase someone out.",
    "Day {day}. Who looks a little too well fed? It takes {votes} to chase someone out.",
)
VOTE = (
    "The shadows grow long. Time to vote.",
    "Enough clucking. Time to vote.",
    "The sun touches the barn roof. Time to vote.",
)
CHASED = (
    "In a storm of beaks, {seat} is chased out.",
    "The gate swings open, and {seat} is chased down the lane.",
    "The flock has spoken: {seat} is chased out.",
)
NOBODY_CHASED = (
    "Much squawking, no agreement: nobody is chased out.",
    "The flock can't make up its mind, so nobody is chased out.",
    "The gate stays shut. Nobody is chased out.",
)
SEALED = (
    "A chill crosses the yard: the ghost of {seat} has made up its mind.",
    "The ghost of {seat} buries an envelope under the apple tree.",
    "The weathervane turns with no wind. The ghost of {seat} has sealed its answer.",
)
TRUTH = (
    "And now, what really happened.",
    "The owl saw everything, and is ready to talk.",
    "The paw prints tell the true story.",
)
GUESSES = (
    "The ghosts' envelopes are opened.",
    "And what did the ghosts think?",
)
