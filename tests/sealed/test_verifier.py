"""Transcripts: any change is refused, with a sentence."""

import tracemalloc
from io import BytesIO
from random import Random

import pytest

from lanfox.errors import LanfoxError
from lanfox.games.chicken import CHICKEN
from lanfox.log import transcript
from lanfox.log.records import Change
from lanfox.log.transcript import MAX_TRANSCRIPT, Ending
from lanfox.sealed.verifier import verify
from tests.sealed.cheats import second_message
from tests.sealed.repeats import remember_work
from tests.sealed.table import Table, prepare
from tests.sealed.toy import play_to, rounds, toy_table


@pytest.fixture(autouse=True)
def _quickly(monkeypatch):
    remember_work(monkeypatch)


@pytest.fixture
def eventful():
    """A small game with every kind of record: a leave, a double signature, and cards shown at the end."""
    table = toy_table(3, rounds(1, deal=True))
    table.settle(until=lambda: len(table.laptop("Cy").run.chain.entries) == 1)
    cy = table.laptop("Cy")
    table.post(cy, second_message(cy.node, cy.items()[0].statement, b"again"))
    table.leave("Ben")
    cy.online = False
    assert table.play()
    ada = table.laptop("Ada")
    assert sum(len(entry.grounds) for entry in ada.run.chain.entries if isinstance(entry, Change)) == 2
    assert table.outcome().winners == ("Ada",)
    return table


def refusal(data, script):
    with pytest.raises(LanfoxError) as error:
        verify(BytesIO(data), script)
    assert str(error.value).endswith(".") and "\n" not in str(error.value)
    return str(error.value)


def changed(data, at, mask):
    return data[:at] + bytes([data[at] ^ mask]) + data[at + 1 :]


def test_every_byte_matters(eventful):
    data, random = eventful.laptop("Ada").node.transcript(), Random(0)
    for at in range(len(data)):
        refusal(changed(data, at, 1 if at % 2 else random.randrange(1, 256)), lambda charter: eventful.script)


def test_every_cut_is_refused(eventful):
    data = eventful.laptop("Ada").node.transcript()
    for size in [*range(0, len(data), 37), len(data) - 1]:
        assert refusal(data[:size], lambda charter: eventful.script) in (
            "The transcript is cut short.",
            "This is not a lanfox transcript.",
        )


def test_changes_to_a_real_game():
    table, random = Table(CHICKEN, 5, apart=()), Random(1)
    assert table.play()
    data = table.laptops[0].node.transcript()
    assert verify(BytesIO(data), prepare).digest == table.laptops[0].ended.digest
    for _ in range(60):
        refusal(changed(data, random.randrange(len(data)), random.randrange(1, 256)), prepare)
    assert "something follows" in refusal(data + b"\0", prepare)


def test_entries_cannot_be_dropped_swapped_or_borrowed():
    table, other = toy_table(3), toy_table(3, seed=1)
    assert table.play() and other.play()
    log, foreign = table.laptops[0].run.chain.entries, other.laptops[0].run.chain.entries

    def reason(entries, finished=True):
        return refusal(
            transcript.write(table.charter, entries, Ending(finished)), lambda charter: table.script
        )

    assert "ends before the game does" in reason(log[:-2])
    assert "hides the result" in reason(log, finished=False)
    assert "another place" in reason([log[0], *log[2:]])
    assert "another place" in reason([log[1], log[0], *log[2:]])
    assert "another game" in reason([foreign[0], *log[1:]])
    assert "game is over" in reason([*log, log[-1]])


def test_an_unfinished_game_verifies_with_no_winner():
    table = toy_table(3)
    play_to(table, "vote")
    table.settle()
    for laptop in table.laptops:
        laptop.node.give_up()
    assert table.play()
    assert (table.outcome().verdict, table.outcome().winners) == ("unfinished", ())


def test_a_seat_that_will_not_show_its_card_changes_no_verdict():
    async def script(dealer):
        (pile,) = await dealer.shuffle([[1], [2], [3]])
        cards = await dealer.show(dict(zip(dealer.seats, pile, strict=True)))
        return await dealer.finish("done", cards)

    table = toy_table(3, script)
    play_to(table, "open", "Cy")
    table.drop("Cy")
    assert table.play()
    assert (table.outcome().verdict, table.outcome().winners) == ("done", ("Ada", "Ben"))


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "not a lanfox transcript"),
        (b"\x89PNG\r\n\x1a\n" + bytes(99), "not a lanfox transcript"),
        (b"lanfox transcript 2\n", "newer"),
        (b"lanfox transcript 1\n\xff\xff\xff\xff", "can't be read"),
    ],
)
def test_foreign_files(data, reason):
    assert reason in refusal(data, prepare)


def test_fuzzed_files_get_only_clean_refusals(eventful):
    data, random = eventful.laptop("Ada").node.transcript(), Random(2)
    for _ in range(1500):
        start = random.randrange(20, len(data))
        end = start + random.randrange(1, 80)
        patch = random.choice([random.randbytes(random.randrange(40)), b"\x91" * 300, data[end : end + 60]])
        if (fuzzed := data[:start] + patch + data[end:]) != data:
            refusal(fuzzed, lambda charter: eventful.script)


def test_a_huge_file_is_refused_unread(tmp_path):
    path = tmp_path / "huge.lanfox"
    with path.open("wb") as file:
        file.write(b"lanfox transcript 1\n")
        file.truncate(MAX_TRANSCRIPT + 1)
    tracemalloc.start()
    with path.open("rb") as file, pytest.raises(LanfoxError, match="larger than a transcript can be"):
        verify(file, prepare)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 1_000_000
