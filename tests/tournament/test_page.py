"""protocol/tournament.md gives the limits that the code has."""

import pytest

from lanfox.tournament import (
    ballot,
    club,
    docket,
    facts,
    frames,
    judging,
    library,
    peers,
    presence,
    record,
    web,
    witness,
)
from tests.tournament.sample import FROZEN

KIB, MIB = 2**10, 2**20


@pytest.mark.parametrize(
    "phrase",
    [
        f"in a record | {record.MAX_PART // KIB} KiB",
        f"A log | {judging.MAX_LOG // MIB} MiB",
        f"in a frame | {frames.MAX_BATCH}",
        f"pieces of {frames.PIECE // KIB} KiB",
        f"{docket.EXHIBIT_SURCHARGE // KIB} KiB added for each | {docket.MAX_EXHIBITED // MIB} MiB",
        f"welcomes | {docket.MAX_WELCOMES}",
        f"A term is 0 to {facts.LAST_TERM}",
        f"{facts.LAST_TERM + 1}, of which one witness's time-outs can end {facts.MAX_LAPSES}",
        f"the attempt 0 to {facts.MAX_ATTEMPTS - 1}",
        f"{presence.MAX_STRANGERS} of each",
        f"{presence.PER_SECOND} a second, in bursts of {presence.BURST}",
        f"{peers.MAX_WAITING}, and {library.PIECE_TIME:g} seconds for each piece",
        "voters {}, {}, {} and {} places".format(*web.STRIDES),
        f"`no-show` + {witness.LEAGUE_CLOCKS} × `clock` |",
        f"{witness.DUEL_CLOCKS} × `clock` + {2 * witness.RECONNECTS} × `reconnect`",
        f"{witness.STEP_TIME:g} seconds for each step",
        f"in one run | {club.MAX_RESAVED}",
        f"Before attempt {ballot.CAREFUL_ATTEMPTS},",
    ],
)
def test_a_limit_is_stated(phrase):
    assert phrase in (FROZEN.parents[1] / "tournament.md").read_text(encoding="utf-8")
