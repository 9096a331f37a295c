"""Signs statements, and checks who signed them."""

from typing import TypeVar

from lanfox import wire
from lanfox.crypto.signing import Signer, is_signed
from lanfox.log.charter import Charter
from lanfox.log.records import Change, Clash, Forfeit, Signed, Statement, Step, do_clash
from lanfox.wire import Malformed

S = TypeVar("S", bound=Statement)


def sign(signer: Signer, statement: S) -> Signed[S]:
    return Signed(statement, signer.sign("statement", wire.encode(statement)))


class Notary:
    def __init__(self, charter: Charter) -> None:
        self._game, self._protocol = charter.id, charter.protocol
        self._keys = [chair.key for chair in charter.chairs]

    def key_of(self, statement: Statement) -> bytes:
        if statement.game != self._game or statement.seat >= len(self._keys):
            raise Malformed("it belongs to another game")
        if isinstance(statement, Forfeit) and self._protocol == 1:
            raise Malformed("it belongs to a later protocol")
        return self._keys[statement.seat]

    def is_genuine(self, signed: Signed[Statement]) -> bool:
        statement = signed.statement
        return is_signed(self.key_of(statement), signed.signature, "statement", wire.encode(statement))

    def check(self, item: Signed[Statement] | Clash | Step | Change) -> None:
        """Raises Malformed unless all of the item was signed by seats of this game."""
        match item:
            case Signed():
                if not self.is_genuine(item):
                    raise Malformed("a signature is false")
            case Clash(first, second):
                if not do_clash(first.statement, second.statement):
                    raise Malformed("two statements are said to clash, and don't")
                self.check(first)
                self.check(second)
            case Step():
                for message in item.messages:
                    self.check(message)
            case Change():
                for grounds in item.grounds:
                    self.check(grounds)
                for handover in item.handovers:
                    self.check(handover)
