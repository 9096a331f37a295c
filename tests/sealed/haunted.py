"""A tiny game with ghosts and an epilogue. Cy, Di and Eve go out; Eve knows the answer, so has no guess."""

from lanfox.dealer import Offer, Private, SeatsLeft
from lanfox.events import Event, Prompt
from lanfox.sealed.node import Node
from lanfox.sealed.outputs import Show
from tests.sealed.toy import MOVE, TALK, toy_table

GHOSTS = ("Cy", "Di", "Eve")


class Testified(Event, frozen=True):
    testimonies: dict


class Riddle:
    def may_guess(self, events, ghost):
        return ghost != "Eve"

    def question(self, events, ghost, answers):
        return None if len(answers) == 2 else Prompt("guess", "Guess.", ("up", "down"), "up")

    def tell(self, events, testimonies):
        return [Testified({seat: (dict(t.picks), t.guess) for seat, t in testimonies.items()})]


async def haunting(dealer):
    dealer.epilogue = Riddle()
    sides = [Offer({"left": [1], "right": [2]})]
    wishes = Private({seat: "right" if seat in ("Ben", "Di") else "left" for seat in dealer.seats})
    await dealer.pick(dict.fromkeys(dealer.seats, sides), wishes, "side")
    await dealer.retire(GHOSTS)
    try:
        await dealer.talk(TALK)
        await dealer.vote(dict.fromkeys(dealer.seats, MOVE))
        await dealer.ask({"Ada": MOVE})  # No confirmation follows this.
    except SeatsLeft:
        pass
    await dealer.finish("done")
    return ("Ada",)


def haunted_table(**more):
    """At the talk, with the ghosts' first questions open."""
    table = toy_table(5, haunting, **more)
    table.settle()
    return table


def answer(table, seat, *options):
    laptop = table.laptop(seat)
    for option in options:
        laptop.node.choose(seat, laptop.prompts.pop(seat).key, option)
        table.settle()


def play_on_without_the_ghosts(table):
    """To the last move, which is Ada's."""
    for option in ("ready", "left"):
        for seat in ("Ada", "Ben"):
            answer(table, seat, option)


def watch(table):
    """What a node with no seat is told, given all that anyone sent."""
    node, told = Node(table.charter, table.script, None, bytes(32)), []
    for laptop in table.laptops:
        for item in laptop.sent:
            node.receive(item, laptop.signer.key)
    while (outputs := node.work()) is not None:
        told += [output.event for output in outputs if isinstance(output, Show)]
    return told
