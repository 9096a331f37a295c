"""The lesson, and the hints for a first real game."""

from lanfox.app.hints import Advice
from lanfox.app.lesson import Lesson, lesson_step
from lanfox.games.outfoxed import OUTFOXED
from lanfox.games.outfoxed.cast import ITEMS, SUSPECTS
from lanfox.games.outfoxed.dice import SIDES, Side
from lanfox.games.outfoxed.events import FOR_ME
from lanfox.games.outfoxed.piles import thief_card


def _throw(*sides: Side) -> int:
    return sum(SIDES.index(side) * len(SIDES) ** die for die, side in enumerate(sides))


_ROLL = ("Press Space.", "Type: roll")


LESSON = Lesson(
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
        lesson_step(
            "Together, find who took the pie. Clues tell what the thief wears.",
            "Press Enter to Search for one.",
            "Type: search",
            "search",
        ),
        lesson_step("To search, all three dice must show paws.", *_ROLL),
        lesson_step("Paws are kept, and you have three throws in all.", *_ROLL),
        lesson_step(
            "Each paw is a step, and the well is in reach.", "Enter walks there.", "Type: well", "well"
        ),
        lesson_step(
            "The thief wears a hat. Who doesn't?",
            "Move to that suspect, and press Enter.",
            "Type: Basil",
            *("Basil", FOR_ME),
        ),
        lesson_step("Too soon to accuse.", "Pass the dice with Enter, and watch.", "Type: done", "done"),
        lesson_step(
            "Pip failed, so the fox ran. Maud found a tie. Who wears both?",
            "Move to Reveal, and press Enter.",
            "Type: reveal",
            "reveal",
        ),
        lesson_step("To reveal suspects, the dice must show eyes.", *_ROLL),
        lesson_step("Turn up two suspects.", "Press Enter for the first.", "Type: card 3", "card 3"),
        lesson_step("And the second.", "Press Enter.", "Type: card 4", "card 4"),
        lesson_step("Cora doesn't fit.", "Tab rules her out for you.", "Type: Cora", "Cora", FOR_ME),
        lesson_step(
            "Alder has the hat and the tie.",
            "Pick Accuse, and then Alder.",
            "Type: accuse Alder",
            "accuse Alder",
        ),
    ],
    farewell="Solved! You lose by a wrong guess, or if the fox gets home.",
)


HINTS = {
    "goal": Advice("Clues tell what the thief wears, and suspects show who wears it."),
    "roll": Advice("All three dice must match within three throws, or the fox runs."),
    "move": Advice("Each paw is a step. Reach a clue to read it."),
    "turn_up": Advice("Turn up two suspects, and compare them with the clues."),
    "rule_out": Advice("Rule out whoever doesn't fit a clue."),
    "end_turn": Advice("Accuse only when you are sure: a wrong guess loses the game."),
    "agree": Advice("An accusation stands only if everyone agrees."),
}
