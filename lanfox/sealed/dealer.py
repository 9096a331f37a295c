"""The sealed dealer: every operation as steps of the log, with proofs. See protocol/dealer.md."""

from collections.abc import Collection, Mapping, Sequence

from lanfox.crypto.hashing import digest
from lanfox.dealer import Card, Face
from lanfox.events import Seat
from lanfox.sealed.ballots import Ballots
from lanfox.sealed.cards import OwnCards
from lanfox.sealed.hidden import HiddenValues
from lanfox.sealed.picks import Picks
from lanfox.sealed.seals import Seals
from lanfox.sealed.talks import Talks
from lanfox.sealed.turns import Speech, Turn
from lanfox.wire import Malformed

UNFINISHED = "unfinished"


class SealedDealer(HiddenValues, Picks, OwnCards, Ballots, Talks, Seals):
    result: tuple[str, bytes] | None = None  # the verdict and the digest, once the game is over

    async def retire(self, seats: Collection[Seat]) -> None:
        # One seat a step, so that any majority of the roster before meets any majority of the one after.
        self.raise_departures()
        for place, seat in enumerate(self.names):
            if seat in seats and seat in self.seats:
                await self.stand(self.confirmation())
                if len(self.seats) > 1 and seat in self.seats:
                    self.chain.remove([place])
                    if self.epilogue:
                        self.ghosts.append(place)

    async def finish(
        self, verdict: str, cards: Mapping[Seat, Sequence[Card]] | None = None
    ) -> dict[Seat, Face]:
        if self.protocol > 1:
            self.decided = verdict, len(self.chain.entries)
        # The cards come first, so that the digest covers them and every node names the same winners.
        opened = await self.open_own(cards) if cards else {}
        result = self.digest_for(verdict)

        def judge(speech: Speech) -> None:
            if speech.rest() != result:
                raise Malformed("another result")

        await self.stand(Turn("result", self.seats, lambda voice: result, judge, "signed a false result"))
        self.result = verdict, result
        return opened

    def digest_for(self, verdict: str) -> bytes:
        return digest("result", self.chain.tip.standing.head, verdict.encode())
