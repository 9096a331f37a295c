"""A small Swiss tournament of the real Forest, with a little of everything.

`python -m tests.tournament.sample` freezes it anew in protocol/records.
"""

import json
from functools import cache, partial
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from lanfox.actions import Leave
from lanfox.events import Started
from lanfox.tournament.consensus.record import verify_record
from lanfox.tournament.events import Resign, RoundPaired
from lanfox.tournament.scoring.standings import standings
from tests.simulator.world import run
from tests.tournament.room import NAMES, Room

FROZEN = Path(__file__).parents[2] / "protocol" / "records" / "swiss.lanfox"


async def _evening(world):
    """Round 1 has a whole match, and a laptop that dies. Eve enters late. In round 2, one withdraws."""
    settings = {"points": "16", "level": "easy"}
    room = await Room(world, 4, people=NAMES[:4], settings=settings, rounds=2).start()
    (leaver, _), (dead, _) = (await room["Ada"].face.sees(RoundPaired)).pairing.tables

    def answer(laptop, prompt):
        return prompt.options[0] if laptop.replica.ledger.round == 1 else laptop.face.act(Resign())

    for laptop in room.but(dead):
        laptop.face.answer_with(partial(answer, laptop))
    await room[dead].face.sees(Started)
    await room[dead].lose_power()
    room.join(late := world.laptop("Eve", auto=True), at=room[leaver])
    await room[leaver].face.sees(RoundPaired, lambda paired: paired.round == 2)
    room[leaver].face.act(Leave())
    await room.finish([*room.but(leaver, dead), late])
    return room.record.read_bytes()


@cache
def small_record():
    """Its bytes. It takes a few seconds."""
    with TemporaryDirectory() as folder:
        return run(_evening, Path(folder), seed=1)


def summary(record):
    checked = verify_record(BytesIO(record))
    rows = [[row.rank, row.name, row.score, row.status] for row in standings(checked.history)]
    rounds = json.loads(msgspec.json.encode(checked.history.rounds))
    return {
        "digest": checked.digest.hex(),
        "seeded": [*checked.history.seeded],
        "rounds": rounds,
        "standings": rows,
    }


if __name__ == "__main__":
    FROZEN.parent.mkdir(exist_ok=True)
    FROZEN.write_bytes(small_record())
    FROZEN.with_suffix(".json").write_text(json.dumps(summary(small_record()), indent=1) + "\n", newline="\n")
