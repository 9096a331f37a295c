"""A whole transcript: log.md, "The transcript". Start reading here.

This verifier was written from the pages in protocol/ alone. To run it on any files:

    python -m tests.second_verifier.verify FILE...
"""

import sys
from dataclasses import dataclass
from pathlib import Path

from tests.second_verifier.body import Body
from tests.second_verifier.charter import Charter
from tests.second_verifier.chicken import Chicken
from tests.second_verifier.chicken_guesses import score_guesses
from tests.second_verifier.epilogue import check_disclosures
from tests.second_verifier.forest import Forest
from tests.second_verifier.hashing import H, integer
from tests.second_verifier.log import Log, Unfinished
from tests.second_verifier.outfoxed import Outfoxed
from tests.second_verifier.records import ENDING, ENTRY, decode
from tests.second_verifier.refusal import Refused, require
from tests.second_verifier.table import Table

FIRST_LINE = b"lanfox transcript 1\n"
GAMES = {"chicken": Chicken, "forest": Forest, "outfoxed": Outfoxed}


@dataclass
class Outcome:
    game: str
    verdict: str
    winners: list[str]
    digest: str
    departures: list[list]
    false_disclosures: list[str]
    guesses: dict[str, dict]


def split(transcript: bytes) -> list[bytes]:
    require(len(transcript) <= 64 * 2**20, "the transcript is too long")
    require(transcript.startswith(FIRST_LINE), "this isn't a transcript of format 1")
    body, records = Body(transcript.removeprefix(FIRST_LINE)), []
    while body.unread:
        require(len(body.unread) >= 4, "stray bytes follow the last record")
        records.append(body.take(integer(body.take(4))))
    require(len(records) >= 2, "the charter or the ending is missing")
    return records


def verify(transcript: bytes) -> Outcome:
    first, *entries, last = split(transcript)
    charter = Charter(first)
    log = Log(charter, [decode(entry, ENTRY) for entry in entries])
    _, said_finished, signed_disclosures = decode(last, ENDING)

    require(charter.game in GAMES, "the game is unknown")
    table = Table(log, said_finished, [charter.statement(item) for item in signed_disclosures])
    game = GAMES[charter.game](table, charter)
    try:
        table.exchange_keys()
        winners = set(game.run()) - log.cheats
        finished, verdict, digest = True, table.verdict, table.digest
    except Unfinished:
        winners = set()
        finished, verdict, digest = False, "unfinished", H("result", log.head, "unfinished")

    require(not log.unread, "an entry follows the end of the game")
    require(finished or not said_finished, "the ending claims a result that the log lacks")
    require(said_finished or not finished, "the ending denies the result")
    has_epilogue = finished and charter.game == "chicken"
    require(has_epilogue or not signed_disclosures, "disclosures with no epilogue")
    disclosures = check_disclosures(table)

    names = charter.names
    return Outcome(
        charter.game,
        verdict,
        [names[seat] for seat in sorted(winners)],
        digest.hex(),
        [[names[seat], reason, at] for seat, reason, at in log.named],
        [names[seat] for seat, disclosure in disclosures.items() if disclosure is None],
        score_guesses(game, disclosures) if disclosures else {},
    )


def main(paths: list[str]) -> int:
    status = 0
    for path in paths:
        try:
            report = verify(Path(path).read_bytes())
        except Refused as reason:
            report, status = f"refused: {reason}", 1
        sys.stdout.write(f"{path}: {report}\n")
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
