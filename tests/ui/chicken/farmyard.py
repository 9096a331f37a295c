"""Moments of a game of Fox & Chicken, as the events that Ada's laptop is given."""

from itertools import count

from lanfox.events import DisclosuresChecked, Prompt, Result, Started
from lanfox.games.chicken import events
from lanfox.games.chicken.roles import Role
from lanfox.games.chicken.truth import Bite, Deed, TrueNight, TrueStory

TEN = ("Ada", "Ben", "Cy", "Di", "Eve", "Flo", "Gus", "Hal", "Ivy", "Jo")
TWENTY = (
    "Ada",
    *(f"Bartholomew Smith {number}" for number in range(2, 12)),
    *(f"{'山田太郎と鈴木花子' * 2}{number}" for number in range(12, 21)),
)
_ids = count(1)


def deal(role=Role.CHICKEN, seats=TEN, roles=None, talk="aloud", pack=("Ada", "Ben", "Cy")):
    roles = roles or (*Role, *[Role.CHICKEN] * (len(seats) - len(Role)))
    return [
        Started(seats, "chicken", {}, ("Ada",)),
        events.RolesAnnounced(roles, talk),
        events.CardDealt(role),
        events.PackMet(pack if role.in_pack else ()),
    ]


def prompt(kind, options, default, **more):
    return Prompt(kind, f"The {kind}.", tuple(options), default, seat="Ada", id=next(_ids), **more)


def meeting():
    return [prompt("meeting", ["ready"], "ready", talk=True)]


def night(seats=TEN, number=1):
    options = (*seats, "nobody", "pass")
    return [events.NightFell(number, seats), prompt("night", options, "pass", talk=True, secret=True)]


def day(seats=TEN, number=1, days_left=None):
    began = events.DayBegan(number, seats, (len(seats) + 1) // 2, days_left)
    return [began, prompt("day", ["ready"], "ready", talk=True, targets=seats)]


def vote(seats=TEN):
    return [events.VoteCalled((len(seats) + 1) // 2), prompt("vote", (*seats, "abstain"), "abstain")]


def eaten(seat, role, number=1):
    return [events.DawnBroke(number, (events.Loss(seat, ("eaten",)),)), events.CardShown(seat, role)]


def haunting(role=Role.CHICKEN, seats=TEN):
    """Ada is eaten, and the Day begins without her."""
    return [*deal(role, seats), night(seats)[0], *eaten("Ada", role), day(seats[1:])[0]]


def guess(suspects=TEN[1:]):
    return prompt("guess", (*suspects, "pass"), "pass")


def long_game(seats=TWENTY, nights=9):
    """To its result. Every card acts each Night, and the last seat withholds its disclosure."""
    cards = dict(zip(reversed(seats), [*Role, *[Role.CHICKEN] * 10], strict=False))
    holder = {role: seat for seat, role in cards.items()}
    pack, told, truths = (holder[Role.FOX], holder[Role.MOTHER]), deal(seats=seats), []
    for number, victim in enumerate(seats[:nights], 1):
        living, loss = seats[number - 1 :], events.Loss(victim, ("eaten",))
        told += [events.NightFell(number, living), *eaten(victim, cards[victim], number)]
        told += [day(living[1:], number)[0], events.VotesRevealed({}, None)]
        second = Bite(pack[1:], living[1], "guarded") if number == 2 else None
        hen, chick = Deed(holder[Role.HEN], living[1]), Deed(holder[Role.CHICK], living[-2])
        bites = (Bite(pack, victim, "eaten"),)
        truths.append(TrueNight(number, bites, second, hen, None, chick, (loss,), seats[-1:]))
    guesses = (
        events.Guess(seats[0], "scored", (pack[0], seats[-1]), pack[:1], 3),
        events.Guess(seats[1], "unopened"),
        events.Guess(seats[2], "late"),
    )
    return [
        *told,
        events.GameEnded("foxes", "outnumbered", cards),
        DisclosuresChecked(seats[-1:], ()),
        TrueStory(tuple(truths)),
        events.GuessesOpened(guesses, seats[:1]),
        Result(pack, "ab", "a/b.lanfox", "foxes"),
    ]
