"""Modified nodes. Each plays honestly until the log is `step` entries long."""

from contextlib import suppress

from msgspec.structs import replace

from lanfox import wire
from lanfox.errors import LanfoxError
from lanfox.log.notary import sign
from lanfox.log.records import Handover, Message
from lanfox.sealed.node import Node
from lanfox.table.frames import Item
from tests.sealed.cheats import Cheat, false_share, other_reveal
from tests.simulator.referee import is_item


class Modified(Node):
    def __init__(self, *arguments, step, station, victims):
        """`victims` are the stations that it treats worse than the others."""
        super().__init__(*arguments)
        self.step, self.victims = step, victims
        station.tamper = self.tamper
        self.prepare()

    @property
    def due(self):
        return len(self._run.chain.entries) >= self.step

    def prepare(self):
        pass

    def work(self):
        try:
            return super().work()
        except KeyError:
            if not self.due:
                raise
            raise LanfoxError("It can't open a commitment that it forged, so it stops.") from None

    def tamper(self, link, frame):
        """What is sent in place of a frame, if anything."""
        return frame


class Forger(Modified):
    """Signs a false share, a false reveal, or a spoilt body of any other kind."""

    def prepare(self):
        # Not a commitment, which its own honest code could then not open.
        Cheat(self, self.seats[0], lambda turn: self.due and turn.doing not in ("vote", "roll"), self._forge)

    def _forge(self, turn, voice):
        if turn.doing == "share" and turn.write(voice):
            return false_share(turn, voice)
        return other_reveal(turn, voice) if turn.write(voice) else b"?"


class TwoFaced(Modified):
    """Tells its victims another message for one step, as valid as the first, and hands them an older log."""

    def prepare(self):
        self._twins, publish = {}, self._keeper.publish

        def publish_with_twin(statement):
            if self.due and (twin := self._twin(statement)):
                first, second = (Item(0, wire.encode(sign(self._signer, s))) for s in (statement, twin))
                self._twins[wire.encode(first)] = wire.encode(second)
            publish(statement)

        self._keeper.publish = publish_with_twin

    def tamper(self, link, frame):
        return self._twins.get(frame, frame) if link.peer.station in self.victims else frame

    def _twin(self, statement):
        if isinstance(statement, Handover):
            return replace(statement, standing=self._run.chain.anchor)
        if not isinstance(statement, Message) or self._twins:
            return None
        prompt = self._run.turn.prompts.get(self.seats[0])
        for answer in prompt.options if prompt else ["another answer, and so other random numbers"]:
            with suppress(ValueError):  # a roll takes no answer
                if (twin := self._run.write(statement.seat, answer)) != statement:
                    return twin
        return None


class Withholding(Modified):
    """Stays linked to its victims, and gives them nothing: neither its own items nor anyone else's."""

    def tamper(self, link, frame):
        withheld = self.due and link.peer.station in self.victims and is_item(frame)
        return None if withheld else frame


class Stalling(Withholding):
    """Stays linked to everyone, and gives nobody anything."""

    def prepare(self):
        self.victims = self.victims[0].wifi.stations


MODIFIED = (Forger, TwoFaced, TwoFaced, Withholding, Stalling)
