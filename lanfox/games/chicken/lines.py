"""What the bots say. Every role draws on the same lines, so that a line gives no card away."""

from collections.abc import Sequence
from random import Random

HELLOS = (
    "Evening, all.",
    "Just a plain chicken here.",
    "Cluck cluck.",
    "Nice quiet farm, this.",
    "Who left the gate open?",
    "I only came for the corn.",
    "Is it me, or does it smell of fur in here?",
    "Bags I the top perch.",
    "I'm a light sleeper. Just saying.",
    "Let's all be honest with each other, shall we?",
    "Lovely feathers, everyone. Are they your own?",
    "I have a good feeling about this flock.",
)
MOURNING = (
    "Poor {}.",
    "{} owed me a worm.",
    "Not {}! Why is it always the nice ones?",
    "So who wanted {} out of the way?",
    "I'll keep a perch free for {}.",
    "{} must have been on to something.",
    "It's so quiet without {}.",
    "Nothing left of {} but feathers.",
)
RELIEF = (
    "All still here? That's almost suspicious.",
    "Somebody went to bed hungry.",
    "Best sleep I've had in weeks.",
    "I counted us twice. Nobody's missing.",
    "Luck, or is someone looking after us?",
)
HUNCHES = (
    "{} is trying too hard to look innocent.",
    "Is that fur on your wing, {}?",
    "I don't trust {}.",
    "Where were you last night, {}?",
    "My beak says {}.",
    "Has anyone ever seen {} lay an egg?",
    "{} didn't touch the corn this morning.",
    "What big teeth you have, {}.",
    "Go on, {}, give us a cluck.",
    "There were paw prints by {}'s perch.",
    "{} keeps yawning. Busy night?",
    "No proof, but I'm watching {}.",
    "Why is {} licking their beak?",
    "Since when do chickens have a tail like {}'s?",
)
# The second name is of a player who was shown to be on the Chicken team.
GRUDGES = (
    "{} voted against {}, who was one of us.",
    "{} was very keen to be rid of {}.",
    "Remind me, {}: why did you vote for {}?",
    "I haven't forgiven {} for {}.",
    "You were wrong, {}, about {}. On purpose?",
    "{} pointed a wing at {}, and look how that ended.",
)
AGREEMENTS = (
    "All right, {} it is.",
    "I'll go along with {}.",
    "You've convinced me: {}.",
    "Sorry, {}. Nothing personal.",
    "Now that you mention it, {} does walk oddly.",
    "A split vote chases nobody. I'm switching to {}.",
    "Fine, {}. But I'll remember who started this.",
    "I had my doubts about {} anyway.",
    "Count me in against {}.",
    "If it isn't {}, I'll eat my nest.",
)
DENIALS = (
    "Me? I laid an egg this morning!",
    "You have the wrong bird.",
    "Chase me and you'll be sorry.",
    "I was asleep! Ask anyone who wasn't.",
    "These feathers are real. Pull one. Ow.",
    "While you peck at me, {} is laughing.",
    "Look at who started this, not at me.",
    "When you see my card, remember that I said {}.",
    "I'm scared of my own shadow!",
    "That's a fine way to treat a friend.",
)
REPORTS = (
    "I peeked in the night, and {} was with the pack!",
    "I'm the Chick. I peeked, and saw {} in the den.",
    "Believe me, I peeked: {} is in the pack.",
)
CUB_CALLS = (
    "We all heard it: {} is the Cub.",
    "No need to think today. It's {}.",
    "Off you go, {}, little one.",
    "{} was named last night, remember?",
)
# One of each makes the Cub's three.
FOX_ONCE = (
    "I dreamt of a fox.",
    "Somebody here is a fox.",
    "I can smell fox.",
    "Never trust a fox.",
    "My aunt met a fox once.",
    "That's a fox's footprint.",
    "What would a fox do now?",
    "I hate the word fox.",
    "No fox fools me.",
    "Mind the foxes.",
    "Was that a fox barking?",
    "This fence wouldn't stop a fox.",
)
FOX_TWICE = (
    "It takes a fox to know a fox.",
    "Once a fox, always a fox.",
    "One fox is one fox too many.",
    "Fox or no fox, I want breakfast.",
    "Think like a fox to catch a fox.",
    "A quiet fox is still a fox.",
    "Foxes will be foxes.",
    "Where there's a fox, there are foxes.",
    "A fox in feathers is the worst fox.",
    "Big fox, small fox, out they go.",
    "Only a fox would defend a fox.",
    "Fox this, fox that, all day long.",
)
WHISPERS = (
    "{} looks tasty.",
    "{} is getting too clever.",
    "How about {}?",
    "Nobody would suspect us if it's {}.",
    "I fancy {} tonight.",
    "{}, with gravy.",
    "Let's have {} before they work it out.",
    "{} sleeps nearest the door.",
)

RECENT = 40  # lines of chat, within which a bot doesn't repeat what anyone has said


class Phrasebook:
    def __init__(self, random: Random) -> None:
        self._random = random
        self._heard: list[str] = []

    def hear(self, text: str) -> None:
        self._heard = [*self._heard[1 - RECENT :], text]

    def fresh(self, lines: Sequence[str], *names: str) -> str | None:
        """None if all of them have been used lately."""
        unused = [line for line in lines if self._last_use(line) < 0]
        return self._random.choice(unused).format(*names) if unused else None

    def any(self, lines: Sequence[str], *names: str) -> str:
        """For what has to be said."""
        return self._longest_unused(lines)[0].format(*names)

    def three_foxes(self) -> str:
        once, seconds = self.any(FOX_ONCE), self._longest_unused(FOX_TWICE)
        return min((f"{once} {twice}" for twice in seconds), key=self._heard.__contains__)

    def _longest_unused(self, lines: Sequence[str]) -> list[str]:
        return sorted(self._random.sample(lines, len(lines)), key=self._last_use)

    def _last_use(self, line: str) -> int:
        return "\n".join(self._heard).rfind(max(line.split("{}"), key=len))
