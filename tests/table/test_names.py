"""Names in a table's charter, whatever the Python's Unicode tables."""

import pytest

from lanfox.errors import LanfoxError
from lanfox.events import Started
from lanfox.games import GAMES
from lanfox.log.charter import Chair, Charter
from lanfox.table.plan import TablePlan
from lanfox.table.transcripts import script_for
from tests.simulator.world import simulated
from tests.unicode import OUTLINED_A, use_unicode


def outfoxed(protocol, first, *names):
    chairs = tuple(Chair(name, bytes(32), bytes(32), False) for name in names)
    return Charter(protocol, "outfoxed", (("first", first), ("fox-speed", "3")), 60, chairs)


@pytest.mark.parametrize("version", [15, 16])
def test_who_begins_is_the_same_on_every_python(monkeypatch, version):
    use_unicode(monkeypatch, version)
    name = f"p{OUTLINED_A}t"
    assert script_for(outfoxed(2, name, "Pat", name)).keywords["first"] == name
    with pytest.raises(LanfoxError, match="never have been played"):
        script_for(outfoxed(2, f"{OUTLINED_A}da", "Ada", "Ben"))


def test_the_first_players_name_is_not_cleaned_again():
    assert script_for(outfoxed(2, "Zoe\u0308", "Zoë", "Zoe\u0308")).keywords["first"] == "Zoe\u0308"


def test_protocol_1_may_name_the_first_player_by_a_start():
    assert script_for(outfoxed(1, "é", "Ada", "Émile")).keywords["first"] == "Émile"


@simulated
async def test_the_host_spells_out_who_begins(world):
    ada = world.laptop("Ada")
    ada.host(TablePlan(GAMES["outfoxed"], {"first": "é"}, players=2))
    assert (await world.laptop("Émile").join(ada).sees(Started)).settings["first"] == "Émile"


def test_an_old_charter_does_not_forgive_accents():
    assert script_for(outfoxed(1, "jose", "José", "Joseph")).keywords["first"] == "Joseph"
    with pytest.raises(LanfoxError, match="could never have been played"):
        script_for(outfoxed(1, "jose", "José", "Ben"))
