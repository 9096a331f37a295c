"""What is made of other nodes' adverts. Real multicast is tested on the virtual LAN."""

import pytest
from zeroconf import ServiceStateChange
from zeroconf.asyncio import AsyncServiceInfo

from lanfox.net import mdns
from lanfox.net.address import Address
from lanfox.net.mdns import SERVICE, Mdns, read_advert
from lanfox.net.ports import MAX_ADDRESSES, MAX_RECORD, Advert


def info(name="x", **changes):
    fields = {"port": 4000, "properties": {"a": "b"}, "parsed_addresses": ["10.0.0.1"]} | changes
    return AsyncServiceInfo(SERVICE, f"{name}.{SERVICE}", **fields)


def test_an_advert_is_read_whatever_its_record_holds():
    assert read_advert(info()) == Advert("x", (Address("10.0.0.1", 4000),), {"a": "b"})
    assert read_advert(info(properties={b"\xff": None})).record == {"\ufffd": ""}
    crowded = info(parsed_addresses=[f"10.0.0.{number}" for number in range(1, 50)])
    assert len(read_advert(crowded).addresses) == MAX_ADDRESSES


@pytest.mark.parametrize(
    "fault", [{"port": 0}, {"parsed_addresses": []}, {"properties": {"a": "b" * MAX_RECORD}}]
)
def test_a_useless_or_oversized_advert_is_ignored(fault):
    assert read_advert(info(**fault)) is None


async def test_a_flood_of_adverts_pushes_out_the_oldest(monkeypatch):
    class Resolved:
        def __init__(self, _, name):
            self.name = name

        async def async_request(self, *_):
            return True

    monkeypatch.setattr(mdns, "AsyncServiceInfo", Resolved)
    monkeypatch.setattr(mdns, "read_advert", lambda resolved: resolved.name)
    monkeypatch.setattr(mdns, "MAX_ADVERTS", 3)
    nowhere = Mdns()
    news = nowhere.browse()
    assert await anext(news) == ()
    for name in "abcde":
        nowhere._heard(None, SERVICE, name, ServiceStateChange.Added)
    assert await anext(news) == ("c", "d", "e")
    await nowhere.close()
