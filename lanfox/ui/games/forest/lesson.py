"""The lesson, and the hints for a first real game."""

from lanfox.app.hints import Advice
from lanfox.app.lesson import Lesson, lesson_step
from lanfox.dealer import Face
from lanfox.games.forest import FOREST
from lanfox.games.forest.cards import CARDS
from lanfox.games.forest.hands import face_of


def _cards(**suits: tuple[int, ...]) -> list[Face]:
    return [face_of(CARDS[f"{rank} {suit}"]) for suit, ranks in suits.items() for rank in ranks]


LESSON = Lesson(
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
        lesson_step(
            "You each play a card, and the higher one takes the trick.",
            "Press Tab to see your hand, move to the 10 of Moons, and press Enter.",
            "Type: 10 moons",
            "10 moons",
        ),
        lesson_step(
            "Aim for 7 to 9 tricks, or 3 at most: ten is greedy, and scores nothing.",
            "So learn to lose one: lead the 2 of Bells.",
            "So learn to lose one: 2 bells",
            "2 bells",
        ),
        lesson_step(
            "You must follow suit if you can. Every odd card has a power.",
            "Of the raised cards, play the 5 of Bells, a Woodcutter.",
            "Play a Woodcutter: 5 bells",
            "5 bells",
        ),
        lesson_step(
            "A Woodcutter draws a card and buries one. With no Bells, you needn't follow.",
            "Bury the 4 of Bells.",
            "Type: 4 bells",
            "4 bells",
        ),
        lesson_step(
            "A 7 is a Treasure, worth a point to whoever takes it.",
            "Steal it with your Fox: play the 3 of Moons.",
            "Steal it with your Fox: 3 moons",
            "3 moons",
        ),
        lesson_step(
            "The decree's suit is trumps, and beats the others. A Fox may change it.",
            "Lay down any Moon, and your Fox is a trump.",
            "Make your Fox a trump: 4 moons",
            *(f"{rank} moons" for rank in (4, 6, 8, 10, 11)),
        ),
    ],
    farewell="The Treasure is yours. A round has 13 tricks, and the rules list every power.",
)


HINTS = {
    "lead": Advice("Win 7 to 9 tricks, or 3 at most. Ten is greedy, and scores nothing."),
    "follow": Advice("The higher card of the suit wins, but a trump beats other suits."),
    "swap": Advice("A new decree changes trumps, even for this trick."),
    "bury": Advice("Bury your last card of a suit, and you can trump that suit."),
}
