"""What is disclosed after the result: epilogue.md, "Disclosures"."""

from dataclasses import dataclass

from tests.second_verifier.body import Body
from tests.second_verifier.charter import increasing
from tests.second_verifier.hashing import commitment, frame
from tests.second_verifier.records import enc
from tests.second_verifier.refusal import Refused, require
from tests.second_verifier.table import Table


@dataclass
class Disclosure:
    picks: dict[str, int]  # the number of the option, for each topic
    answers: list[str] | None  # its guess, if it has an opening


def check_disclosures(table: Table) -> dict[int, Disclosure | None]:
    """Each seat's disclosure, or None for a false one, which leaves the transcript valid."""
    statements = table.disclosures
    require(increasing([s[2] for s in statements]), "the disclosures aren't in seat order")
    require(all(s[3] == table.digest for s in statements), "a disclosure names another digest")
    if table.closed_before_last_cards:
        return {}  # they hold those cards and nothing else
    disclosures = {}
    for _, _, seat, _digest, picks, opening in statements:
        try:
            disclosures[seat] = Disclosure(
                open_picks(table, seat, Body(picks)), open_seal(table, seat, opening)
            )
        except Refused:
            disclosures[seat] = None
    return disclosures


def open_picks(table: Table, seat: int, body: Body) -> dict[str, int]:
    picks = {}
    for topic, copies in table.topics.items():
        if seat in copies:
            number, w = body.number(len(copies[seat])), body.scalar()
            require(copies[seat][number].is_satisfied_by([w]), "another option was picked")
            picks[topic] = number
    body.end()
    return picks


def open_seal(table: Table, seat: int, opening: list | None) -> list[str] | None:
    if opening is None:
        return None
    salt, answers = opening
    if seat in table.seals:
        opened = commitment(frame("guess", table.log.charter.id, seat), salt, enc(answers))
        require(opened == table.seals[seat].commitment, "another guess")
    return answers
