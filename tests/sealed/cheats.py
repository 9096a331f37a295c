"""Modified nodes. Each changes how one seat writes one kind of step, and signs the result as usual."""

from dataclasses import replace

from lanfox import wire
from lanfox.crypto.group import POINT_BYTES, G, Point
from lanfox.events import SeatLeft
from lanfox.log.notary import sign
from lanfox.log.records import Farewell
from lanfox.sealed.values import Secrets


class Cheat:
    """Once, in the first turn that `when(turn)` accepts, `forge(turn, voice)` writes the seat's body."""

    def __init__(self, node, seat, when, forge):
        self.seat, self.step = seat, None
        keeper = node._keeper
        honest_work = keeper.work

        def work(answer):
            turn = keeper.run.turn
            if (
                self.step is None
                and turn
                and seat in turn.speakers
                and not hasattr(turn, "honest")
                and when(turn)
            ):
                turn.honest = replace(turn)

                def write(voice):
                    if voice.seat != seat:
                        return turn.honest.write(voice)
                    self.step = len(keeper.chain.entries)
                    return forge(turn.honest, voice)

                turn.write = write
            return honest_work(answer)

        keeper.work = work


def doing(what, skip=0):
    """For `when`: the first turn of this kind in which the cheat speaks, after `skip` of them."""
    seen = []

    def when(turn):
        if turn.doing == what and not any(turn is each for each in seen):
            seen.append(turn)
        return turn.doing == what and len(seen) > skip

    return when


class Liar(Secrets):
    """Believes that its cards read as `lie(card, true value)`, and proves accordingly."""

    def __init__(self, honest, lie):
        self.__dict__.update(honest.__dict__)
        self._lie = lie

    def read(self, card, below=1024):
        return self._lie(card, super().read(card, below))


def lying(lie):
    """For `forge`: run the honest code on false readings of the seat's own cards."""
    return lambda turn, voice: turn.write(replace(voice, secrets=Liar(voice.secrets, lie)))


def false_share(turn, voice):
    """For `forge`: a first share that is off by the generator, with the best proof that it can make."""
    body = turn.write(voice)
    return bytes(Point.decode(body[:POINT_BYTES]) + G) + body[POINT_BYTES:]


def other_reveal(turn, voice):
    """For `forge`, in a "reveal": another salt, and so another roll."""
    body = turn.write(voice)
    return body[:-1] + bytes([body[-1] ^ 1])


def second_message(node, message, body):
    """The item that signs `body` for the same step as `message`."""
    statement = type(message)(message.game, message.seat, message.epoch, message.step, message.head, body)
    return wire.encode(sign(node._signer, statement))


def withhold(table, seat, when):
    """From the first turn that `when(turn)` accepts, the seat's laptop hears all and sends nothing."""
    laptop, post = table.laptop(seat), table.post
    table.play(until=lambda: laptop.run.turn and when(laptop.run.turn))
    assert laptop.run.turn and when(laptop.run.turn), "the cheat never got its chance"
    table.post = lambda sender, item: None if sender is laptop else post(sender, item)
    table.settle()
    laptop.online, table.post = False, post


def look_and_leave(table, seat, when):
    """The seat reads what a step opens, and then signs a leave in place of its own part."""
    withhold(table, seat, when)
    laptop = table.laptop(seat)
    table.post(
        laptop, wire.encode(sign(laptop.signer, Farewell(laptop.run.chain.game, table.seats.index(seat))))
    )


def assert_caught(table, cheat, foul=""):
    """Plays to the end: the cheat, and nobody else, is named at the step of its foul, and doesn't win."""
    assert table.play()
    assert cheat.step is not None, "the cheat never got its chance"
    verified = table.outcome(but=[cheat.seat])
    (named,) = [event for event in verified.events if isinstance(event, SeatLeft)]
    assert (named.seat, named.reason, named.step) == (cheat.seat, "cheated", cheat.step)
    assert foul in named.foul
    assert cheat.seat not in verified.winners
    for seat in table.seats:
        assert seat == cheat.seat or named in table.players[seat].events
    return verified
