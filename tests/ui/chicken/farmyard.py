"""Moments of a game of Fox & Chicken, as the events that Ada's laptop is given."""

from itertools import count

from lanfox.events import Prompt, Started
from lanfox.games.chicken import events
from lanfox.games.chicken.roles import Role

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
