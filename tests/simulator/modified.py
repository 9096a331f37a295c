"""Modified nodes. Each plays honestly until the log is `step` entries long."""

from contextlib import suppress

from msgspec.structs import replace

from lanfox import wire
from lanfox.errors import LanfoxError
from lanfox.events import Result, SeatLeft
from lanfox.games.chicken.events import CardDealt, DawnBroke, DayBegan, Loss
from lanfox.games.forest.events import HandDealt
from lanfox.games.outfoxed.events import CaseResealed, DiceThrown
from lanfox.log.notary import sign
from lanfox.log.records import Farewell, Handover, Message
from lanfox.sealed.node import Node
from lanfox.sealed.outputs import Send, Show
from lanfox.table.frames import ItemFrame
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

    def gain(self, told):
        """What it has got away with, if anything, going by the events of one honest laptop."""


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
                first, second = (
                    ItemFrame(self._run.chain.game[:8], wire.encode(sign(self._signer, s)))
                    for s in (statement, twin)
                )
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


class Peeking(Modified):
    """Reads each opening before it sends its own part, and leaves instead if it dislikes the news."""

    def prepare(self):
        self._kept_back, self._news, self._left = [], [], False

    def work(self):
        turn, length = self._run.turn, len(self._run.chain.entries)
        looking = self.due and turn and turn.doing in ("share", "reveal")
        outputs = super().work()
        if outputs is None or not (self._left or self._kept_back or looking):
            return outputs
        self._kept_back += [output for output in outputs if isinstance(output, Send)]
        outputs = [output for output in outputs if not isinstance(output, Send)]
        if self._left or len(self._run.chain.entries) == length:
            return outputs
        self._news = [output.event for output in outputs if isinstance(output, Show)]
        self._left = any(map(self._dislikes, self._news))
        farewell = sign(self._signer, Farewell(self._run.chain.game, self._names.index(self.seats[0])))
        sends, self._kept_back = [Send(wire.encode(farewell))] if self._left else self._kept_back, []
        return [*outputs, *sends]

    def catch_up(self, position):
        return [] if self._left or self._kept_back else super().catch_up(position)

    def gain(self, told):
        gone = [index for index, e in enumerate(told) if isinstance(e, SeatLeft) and e.seat in self.seats]
        if not (self._left and gone):
            return None
        if isinstance(self._news[-1], DiceThrown):
            resealed = [event for event in told if isinstance(event, CaseResealed)]
            return resealed and not any(event.spoilt for event in resealed) and "a second throw"
        prizes = [show.seat for show in self._run.dealer.story if show.event == CardDealt("prize")]
        eaten = any(Loss(seat, ("eaten",)) in getattr(self._news[0], "out", ()) for seat in prizes[-1:])
        days = [event for event in told[gone[0] :] if isinstance(event, DayBegan)]
        return eaten and days and days[0].days_left is None and "an end to the Prize Chicken's count"

    def _dislikes(self, event):
        if isinstance(event, DawnBroke):
            return any(loss.seat in self.seats for loss in event.out)
        return isinstance(event, DiceThrown | HandDealt)


class SpendingABot(Modified):
    """Once it has seen its cards, signs a leave for just its last seat, and plays on with the others."""

    def prepare(self):
        self._spent = False

    def work(self):
        if not self._spent and any(show.seat for show in self._run.dealer.story):
            self._spent = True
            self._keeper.publish(Farewell(self._run.chain.game, self._names.index(self.seats[-1])))
        return super().work()

    def gain(self, told):
        gone = {event.seat for event in told if isinstance(event, SeatLeft)}
        dealt_again = any(isinstance(event, DayBegan) for event in told)
        return dealt_again and self.seats[-1] in gone and self.seats[0] not in gone and "a new deal"


class SoreLoser(Modified):
    """Gives nobody anything from the moment that the verdict is known."""

    def prepare(self):
        self._sulking = False

    def work(self):
        outputs = super().work()
        if self._sulking:
            return outputs and [output for output in outputs if not isinstance(output, Send)]
        self._sulking = bool(self._run.dealer.decided)
        return outputs

    def catch_up(self, position):
        """It hands out the last move, so that there is a verdict to spoil."""
        entries = self._run.chain.entries[: self._run.dealer.decided[1]] if self._sulking else None
        return super().catch_up(position) if entries is None else list(map(wire.encode, entries[-3:]))

    def gain(self, told):
        voided = [event for event in told if isinstance(event, Result) and event.verdict == "unfinished"]
        decided = self._sulking and self._run.dealer.decided[0] != "unfinished"
        return decided and len(self._names) == 2 and voided and "a void match"


MODIFIED = (Forger, TwoFaced, TwoFaced, Withholding, Stalling, Peeking, SpendingABot, SoreLoser)
