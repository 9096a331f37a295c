"""A small Swiss tournament of the real Forest, with a little of everything.

`python -m tests.tournament.sample` freezes it anew in protocol/records.
"""

import json
from functools import cache
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from lanfox.actions import Leave
from lanfox.events import Started
from lanfox.tournament.events import RoundPaired, TournamentStarted
from lanfox.tournament.ports import Resign
from lanfox.tournament.record import verify_record
from lanfox.tournament.standings import standings
from tests.simulator.world import run
from tests.tournament.room import Room

FROZEN = Path(__file__).parents[2] / "protocol" / "records" / "swiss.lanfox"


async def _evening(world):
    """Ada resigns when asked to move, Dee's laptop dies in round 1, Eve enters late, and Cy withdraws."""
    settings = {"points": "16", "level": "easy"}
    room = await Room(world, 4, people=["Ada", "Cy", "Dee"], settings=settings, rounds=2).start()
    room["Cy"].face.answer_with(lambda prompt: prompt.default or prompt.options[0])
    room["Ada"].face.answer_with(
        lambda prompt: "admit" if prompt.kind == "admit" else room["Ada"].face.act(Resign())
    )
    await room["Dee"].face.sees(Started)
    await room["Dee"].lose_power()
    room.join(late := world.laptop("Eve", auto=True))
    await late.face.sees(TournamentStarted, lambda started: started.you)
    await room["Cy"].face.sees(RoundPaired, lambda paired: paired.round == 2)
    room["Cy"].face.act(Leave())
    await room.finish([room["Ada"], room["Ben"], late])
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
