"""What `lanfox doctor` can find out about the network from this one laptop."""

import asyncio
import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from lanfox.errors import LanfoxError
from lanfox.net import interfaces, mdns
from lanfox.net.address import Address
from lanfox.net.lan import Lan
from lanfox.net.ports import Advert, Unreachable
from lanfox.storage.identity import passing_identity

LISTEN_SECONDS = 4.0  # for adverts


@dataclass
class Survey:
    interfaces: Sequence[interfaces.Interface]
    confined: bool = False  # to loopback, by --interface
    port: int | str = 0  # that could be listened on, or why none could
    reaches_itself: bool = False
    has_mdns_port: bool = False
    hears_itself: bool = False
    advertisers: dict[Address, str | None] = field(default_factory=dict)  # why each doesn't answer
    asked: dict[Address, str | None] = field(default_factory=dict)  # likewise, for the user's address


async def survey(interface: str | None, asked: Address | None) -> Survey:
    """One node advertises a token, and a second listens for it and for everyone else."""
    found = Survey(interfaces.require(interface), interfaces.is_confined(interface))
    token = {"doctor": secrets.token_hex(8)}
    async with Lan(passing_identity(), interface) as patient, Lan(passing_identity(), interface) as doctor:
        try:
            found.port = await patient.listen(lambda link: link.close())
            found.reaches_itself = await _knock(doctor, patient.addresses()) is None
        except LanfoxError as error:
            found.port = str(error)
        adverts: Sequence[Advert] = ()
        if not found.confined:
            found.has_mdns_port = await mdns.can_share_port()
            patient.advertise(token)
            adverts = await _listen(doctor)
        found.hears_itself = any(advert.record == token for advert in adverts)
        others = [advert.addresses for advert in adverts if "doctor" not in advert.record]
        answers = await asyncio.gather(*(_knock(doctor, addresses) for addresses in others))
        found.advertisers = {addresses[0]: why for addresses, why in zip(others, answers, strict=True)}
        if asked:
            found.asked = {asked: await _knock(doctor, [asked])}
    return found


async def _listen(lan: Lan) -> list[Advert]:
    heard: Sequence[Advert] = ()
    with suppress(TimeoutError):
        async with asyncio.timeout(LISTEN_SECONDS):
            async for adverts in lan.browse():
                heard = adverts
    return list(heard)


async def _knock(lan: Lan, addresses: Sequence[Address]) -> str | None:
    try:
        (await lan.dial(addresses)).close()
    except Unreachable as error:
        return str(error)
    return None
