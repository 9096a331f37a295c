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
            "A trick is one card from each player. The higher card wins it.",
            "Press Tab to see your cards. Pick the 10 of Moons with ← →, and press Enter.",
            "Type: 10 moons",
            "10 moons",
        ),
        lesson_step(
            "Try to win 7 to 9 of the 13 tricks, or 0 to 3. 10 or more score nothing.",
            "So you must lose some tricks. Play the 2 of Bells.",
            "So you must lose some tricks. Type: 2 bells",
            "2 bells",
        ),
        lesson_step(
            "Rowan played Bells, so you must play Bells too. Odd numbers have powers.",
            "You can play the raised cards. Play the 5 of Bells, a Woodcutter.",
            "Play a Woodcutter. Type: 5 bells",
            "5 bells",
        ),
        lesson_step(
            "Your Woodcutter drew a card. Now you must put one card back.",
            "Put back your last Bell, the 4. Then you can answer Bells with any suit.",
            "Put back your last Bell. Type: 4 bells",
            "4 bells",
        ),
        lesson_step(
            "A 7 is a Treasure. The winner of this trick gets 1 point for it.",
            "You have no Bells, so you can play your Fox. Play the 3 of Moons.",
            "You have no Bells, so you can play your Fox. Type: 3 moons",
            "3 moons",
        ),
        lesson_step(
            "The decree card shows which suit is trumps. A trump beats any other suit.",
            "Your Fox can swap the decree. Pick any Moon, and your Fox will be a trump.",
            "Swap the decree for a Moon, and your Fox will be a trump. Type: 4 moons",
            *(f"{rank} moons" for rank in (4, 6, 8, 10, 11)),
        ),
    ],
    farewell="You won the Treasure. Get 21 points to win a game. The rules list all powers.",
)


HINTS = {
    "lead": Advice("Try to win 7 to 9 tricks, or 0 to 3. 10 or more score nothing."),
    "follow": Advice("The higher card of the first suit wins. A trump beats any other suit."),
    "swap": Advice("The suit of the new decree is trumps, even for this trick."),
    "bury": Advice("With no cards left in a suit, you can answer that suit with a trump."),
}
