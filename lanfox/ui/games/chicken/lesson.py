"""The lesson, and the hints for a first real game."""

from lanfox.app.hints import Advice
from lanfox.app.lesson import Lesson, LessonStep, lesson_step
from lanfox.events import Pointed, Said
from lanfox.games.chicken import CHICKEN
from lanfox.games.chicken.roles import Role
from lanfox.games.chicken.rules import deck_of

LESSON = Lesson(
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
        lesson_step(
            "One of the five is a Fox, and eats a Chicken each Night.",
            "Press Tab to read your secret card, Tab again to hide it, then Enter.",
            "Type /secret to read your card, and then: ready",
        ),
        lesson_step(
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
        lesson_step(
            "They believe you. The vote comes when all are ready.",
            "Move down to Ready to vote, and press Enter.",
            "Type: ready",
        ),
        lesson_step(
            "Nobody sees a vote until all are in.",
            "Vote for Rusty with Enter.",
            "Type: Rusty",
            "Rusty",
        ),
    ],
    farewell="You won! Foxes win by outnumbering the rest, so as a Fox, lie well.",
)


HINTS = {
    "meeting": Advice("Your card is secret. Asked to show it, you can show any other.", typed="/bluff CARD"),
    "night": Advice("Everyone picks, so nobody stands out. Only the pack hears whispers."),
    "second": Advice("Everyone picks again, so that the Den Mother doesn't stand out."),
    "day": Advice("Pointing is only talk. The vote comes when everyone is ready."),
    "vote": Advice("Nobody sees a vote until all are in. You may abstain."),
    "cub": Advice("Everyone is asked, so that the Fox Cub doesn't stand out."),
    "guess": Advice("A ghost's guess stays sealed, and is scored when the game ends."),
}
