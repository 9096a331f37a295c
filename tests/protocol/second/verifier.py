from tests.protocol.second.chicken import Chicken
from tests.protocol.second.cryptography import H, require
from tests.protocol.second.dealer import Dealer
from tests.protocol.second.forest import Forest
from tests.protocol.second.log import Log, Unfinished

SCRIPTS = {"chicken": Chicken, "forest": Forest}


def verify(transcript):
    """The verdict, the winners and the digest. Raises ValueError."""
    log = Log(transcript)
    dealer, charter = Dealer(log), log.charter
    try:
        dealer.exchange_keys()
        winners = SCRIPTS[charter.game](dealer, charter.settings).winners()
        verdict, digest = dealer.result
    except Unfinished:
        verdict, winners, digest = "unfinished", [], H("result", log.head, "unfinished")
    require(log.finished == (dealer.result is not None), "the ending is false")
    require(log.length == len(log.entries), "entries follow the end")
    return verdict, [charter.names[seat] for seat in winners if seat not in dealer.cheats], digest
