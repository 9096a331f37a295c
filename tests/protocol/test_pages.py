"""The pages of protocol/ lead where they say, and give the limits that the code has."""

import re

import pytest

from lanfox import text, wire
from lanfox.crypto import packets
from lanfox.log import departures, pool, records, transcript
from lanfox.p2p import mesh, presence
from lanfox.p2p.frames import MAX_SMALL_FRAME
from lanfox.sealed import den, floor, holdings, memory, readiness, talks
from lanfox.table.room.room import STAND_IN_AFTER
from lanfox.table.room.table_shell import MAX_KEPT, TABLE_TRAFFIC
from tests.protocol.vectors import FOLDER

PAGES = FOLDER.parent
KIB, MIB = 2**10, 2**20


def read(page):
    return page.read_text(encoding="utf-8")


def states(page, phrase):
    return bool(re.search(rf"(?<![\d,]){re.escape(phrase)}(?!,?\d)", read(PAGES / f"{page}.md")))


@pytest.mark.parametrize("page", sorted(PAGES.rglob("*.md")), ids=lambda page: str(page.relative_to(PAGES)))
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", read(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", read(target).lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


def test_the_index_lists_every_page():
    assert {page.name for page in PAGES.glob("*.md")} == {
        *re.findall(r"([\w-]+\.md)\)", read(PAGES / "README.md"))
    }


@pytest.mark.parametrize(
    ("page", "phrase"),
    [
        ("log", f"A body | {records.MAX_BODY / KIB:g} KiB"),
        ("log", f"record | {records.MAX_ITEM / MIB:g} MiB"),
        ("log", f"A transcript | {transcript.MAX_TRANSCRIPT / MIB:g} MiB"),
        ("log", f"{wire.MAX_VALUES:,} arrays and items"),
        ("log", f"{wire.MAX_ITEMS:,} items in one array; {wire.MAX_TEXT_BYTES:,} bytes in a text"),
        ("log", f"pointed at | {text.MAX_LINE} characters"),
        ("log", f"{floor.ASIDES_A_SECOND} a second, in bursts of {floor.BURST}"),
        ("log", f"{pool.MAX_HELD} messages for later steps, {departures.MAX_DROP_VOTES} drops"),
        ("log", f"{floor.MAX_EARLY} asides that aren't due yet, {memory.MAX_REMEMBERED_LINES} lines"),
        (
            "log",
            f"{pool.MAX_OFFERED} or {pool.MAX_OFFERED_BYTES / MIB:g} MiB from each of {pool.MAX_OFFERERS}",
        ),
        ("log", f"{holdings.MAX_BATCH} entries, and no more once {holdings.MAX_BATCH_BYTES / MIB:g} MiB"),
        ("log", f"| {den.MAX_QUEUED} packets"),
        ("log", f"for a token | {readiness.MAX_REQUESTS}."),
        ("table", f"a presence | {MAX_SMALL_FRAME // KIB} KiB"),
        ("table", f"aren't members | {TABLE_TRAFFIC.max_strangers} each"),
        ("table", f"together | {presence.PER_SECOND} a second, in bursts of {presence.BURST} |"),
        ("table", f"one link | {mesh.FRAMES_PER_SECOND:,} a second, bursts of {mesh.FRAME_BURST:,}."),
        ("table", f"Watchers at one node | {mesh.MAX_WATCHERS} |"),
        ("table", f"first waits for {STAND_IN_AFTER:g} s"),
        ("table", f"keeps up to {MAX_KEPT} ended games"),
        ("dealer", f"at most {talks.MAX_QUOTED} *safe* texts"),
        ("dealer", f"up to {den.WHISPER_BYTES} bytes"),
        ("cryptography", f"A packet is {packets.PACKET_BYTES} bytes"),
    ],
)
def test_a_limit_is_stated(page, phrase):
    assert states(page, phrase)


def test_a_part_of_a_number_is_not_taken_for_it():
    assert states("table", "a presence | 64 KiB") and not states("log", "a presence | 64 KiB")
    assert not any(states("table", part) for part in ("4 KiB |", "bursts of 4,00", "in bursts of 30"))
