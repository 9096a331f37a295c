"""The lesson for each game."""

from lanfox.dealer import Face
from lanfox.events import Pointed, Said
from lanfox.games.chicken import CHICKEN
from lanfox.games.chicken.roles import Role
from lanfox.games.chicken.rules import deck_of
from lanfox.games.forest import FOREST
from lanfox.games.forest.cards import CARDS
from lanfox.games.forest.hands import face_of
from lanfox.games.outfoxed import OUTFOXED
from lanfox.games.outfoxed.cast import ITEMS, SUSPECTS
from lanfox.games.outfoxed.dice import SIDES, Side
from lanfox.games.outfoxed.events import FOR_ME
from lanfox.games.outfoxed.piles import thief_card
from lanfox.ui.practice.advice import Advice
from lanfox.ui.practice.lesson import Lesson, LessonStep


def _step(idea: str, keys: str, typed: str, *wanted: str) -> LessonStep:
    return LessonStep(Advice(idea, keys, typed), wanted)


def _cards(**suits: tuple[int, ...]) -> list[Face]:
    return [face_of(CARDS[f"{rank} {suit}"]) for suit, ranks in suits.items() for rank in ranks]


def _throw(*sides: Side) -> int:
    return sum(SIDES.index(side) * len(SIDES) ** die for die, side in enumerate(sides))


_CHICKEN = Lesson(
    CHICKEN,
    {"roles": "fox, chick", "talk": "typed"},
    {"Pip": (), "Rusty": ("Pip", "Olive"), "Olive": ("pass", "Rusty"), "Maud": ("pass", "Rusty")},
    piles=[
        [deck_of([role]) for role in (Role.CHICK, Role.CHICKEN, Role.FOX)],
        *[[(0,)]] * 3,  # the Chick isn't spotted
    ],
    talk={
        "meeting": [Said("Rusty", "Cluck, cluck. Lovely weather for us chickens.")],
        "day": [Said("Rusty", "Poor Pip! I never trusted Olive."), Pointed("Rusty", "Olive")],
    },
    steps=[
        _step(
            "One of the five is a Fox, and eats a Chicken each Night.",
            "Press Tab to read your secret card, Tab again to hide it, then Enter.",
            "Type /secret to read your card, and then: ready",
        ),
        _step(
            "Everyone picks at Night, so nobody stands out. Your pick is a peek.",
            "Move to Rusty with the arrows, press Enter, and Enter again for Ready.",
            "Type: Rusty",
            "Rusty",
        ),
        LessonStep(
            Advice(
                "Pip was eaten. Did your peek find the Fox?",
                "Tab tells what you saw. Then move to the Fox, and press Enter to point.",
                "/secret tells what you saw. Then accuse the Fox with: /point NAME",
            ),
            ("Rusty",),
            pointing=True,
            replies=(
                Said("Olive", "Are those feathers glued on?"),
                Pointed("Olive", "Rusty"),
                Pointed("Maud", "Rusty"),
            ),
        ),
        _step(
            "They believe you. The vote comes when all are ready.",
            "Move down to Ready to vote, and press Enter.",
            "Type: ready",
        ),
        _step(
            "Nobody sees a vote until all are in.",
            "Vote for Rusty with Enter.",
            "Type: Rusty",
            "Rusty",
        ),
    ],
    farewell="You won! Foxes win by outnumbering the rest, so as a Fox, lie well.",
)

_FOREST = Lesson(
    FOREST,
    {},
    {"Rowan": ("2 moons", "8 bells", "6 bells", "7 bells")},
    rolls=[1],
    piles=[
        _cards(bells=(2, 4, 5), keys=(2, 6, 8, 10), moons=(3, 4, 6, 8, 10, 11))
        + _cards(bells=(6, 7, 8, 9, 10), keys=(1, 3, 5, 7, 9), moons=(2, 5, 7))
        + _cards(keys=(4, 11))
    ],
    steps=[
        _step(
            "You each play a card, and the higher one takes the trick.",
            "Press Tab to see your hand, move to the 10 of Moons, and press Enter.",
            "Type: 10 moons",
            "10 moons",
        ),
        _step(
            "Aim for 7 to 9 tricks, or 3 at most: ten is greedy, and scores nothing.",
            "So learn to lose one: lead the 2 of Bells.",
            "So learn to lose one: 2 bells",
            "2 bells",
        ),
        _step(
            "You must follow suit if you can. Every odd card has a power.",
            "Of the raised cards, play the 5 of Bells, a Woodcutter.",
            "Play a Woodcutter: 5 bells",
            "5 bells",
        ),
        _step(
            "A Woodcutter draws a card and buries one. With no Bells, you needn't follow.",
            "Bury the 4 of Bells.",
            "Type: 4 bells",
            "4 bells",
        ),
        _step(
            "A 7 is a Treasure, worth a point to whoever takes it.",
            "Steal it with your Fox: play the 3 of Moons.",
            "Steal it with your Fox: 3 moons",
            "3 moons",
        ),
        _step(
            "The decree's suit is trumps, and beats the others. A Fox may change it.",
            "Lay down any Moon, and your Fox is a trump.",
            "Make your Fox a trump: 4 moons",
            *(f"{rank} moons" for rank in (4, 6, 8, 10, 11)),
        ),
    ],
    farewell="The Treasure is yours. A round has 13 tricks, and the rules list every power.",
)

_ROLL = ("Press Space.", "Type: roll")
_OUTFOXED = Lesson(
    OUTFOXED,
    {},
    {"Pip": ("reveal", "yes"), "Maud": ("search", "barn", "yes")},
    piles=[
        [thief_card("Alder")],
        [(SUSPECTS.index(suspect),) for suspect in ("Edie", "Basil", "Alder", "Cora")],
        [(ITEMS.index(item),) for item in ("hat", "drum", "tie")],
    ],
    rolls=[
        0,
        *(_throw("paws", "eye", "paw"), _throw("paws")),
        *(_throw("eye", "paw", "paws"), _throw("eye", "paw"), _throw("paw")),
        _throw("paws", "paws", "paw"),
        _throw("eye", "eye", "eye"),
    ],
    steps=[
        _step(
            "Together, find who took the pie. Clues tell what the thief wears.",
            "Press Enter to Search for one.",
            "Type: search",
            "search",
        ),
        _step("To search, all three dice must show paws.", *_ROLL),
        _step("Paws are kept, and you have three throws in all.", *_ROLL),
        _step("Each paw is a step, and the well is in reach.", "Enter walks there.", "Type: well", "well"),
        _step(
            "The thief wears a hat. Who doesn't?",
            "Move to that suspect, and press Enter.",
            "Type: Basil",
            *("Basil", FOR_ME),
        ),
        _step("Too soon to accuse.", "Pass the dice with Enter, and watch.", "Type: done", "done"),
        _step(
            "Pip failed, so the fox ran. Maud found a tie. Who wears both?",
            "Move to Reveal, and press Enter.",
            "Type: reveal",
            "reveal",
        ),
        _step("To reveal suspects, the dice must show eyes.", *_ROLL),
        _step("Turn up two suspects.", "Press Enter for the first.", "Type: card 3", "card 3"),
        _step("And the second.", "Press Enter.", "Type: card 4", "card 4"),
        _step("Cora doesn't fit.", "Tab rules her out for you.", "Type: Cora", "Cora", FOR_ME),
        _step(
            "Alder has the hat and the tie.",
            "Pick Accuse, and then Alder.",
            "Type: accuse Alder",
            "accuse Alder",
        ),
    ],
    farewell="Solved! You lose by a wrong guess, or if the fox gets home.",
)

LESSONS = {lesson.game.name: lesson for lesson in (_CHICKEN, _FOREST, _OUTFOXED)}
