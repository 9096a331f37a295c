"""Advertising and browsing with multicast DNS. Where that can't be had, both quietly do nothing."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import suppress

import zeroconf
from zeroconf import DNSQuestionType, ServiceStateChange, Zeroconf
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from lanfox.net.address import Address
from lanfox.net.ports import MAX_ADDRESSES, MAX_RECORD, Advert

SERVICE = "_lanfox._tcp.local."
MAX_ADVERTS = 128  # kept at once; past that the oldest is forgotten
RESOLVE_MILLISECONDS = 3000
ASK_AGAIN_SECONDS = 15.0  # Wi-Fi loses multicast, and a browser left to itself stops asking


def record_size(record: Mapping[str, str]) -> int:
    return sum(len(name.encode()) + len(value.encode()) for name, value in record.items())


def open_zeroconf(hosts: Sequence[str]) -> AsyncZeroconf | None:
    # If another program keeps port 5353 to itself, we can still ask from another port and be answered.
    for unicast in (False, True) if hosts else ():
        with suppress(OSError):
            return AsyncZeroconf(list(hosts), unicast=unicast)
    return None


async def can_share_port() -> bool:
    """Whether port 5353 can be had, beside whatever other programs use it."""
    try:
        service = AsyncZeroconf([])
    except OSError:
        return False
    await service.async_close()
    return True


def read_advert(info: AsyncServiceInfo) -> Advert | None:
    addresses = tuple(Address(host, info.port or 0) for host in info.parsed_addresses()[:MAX_ADDRESSES])
    record = {name: value or "" for name, value in info.decoded_properties.items()}
    if not info.port or not addresses or record_size(record) > MAX_RECORD:
        return None
    return Advert(info.name.removesuffix(f".{SERVICE}"), addresses, record)


class Mdns:
    """Callers say what they want, and one task brings zeroconf into line with it."""

    def __init__(self) -> None:
        self._hosts: tuple[str, ...] = ()  # whose interfaces multicast goes out on
        self._addresses: tuple[Address, ...] = ()
        self._record: Mapping[str, str] | None = None
        self._name = ""
        self._wish = asyncio.Event()
        self._task: asyncio.Task[None] | None = None
        self._adverts: dict[str, Advert | None] = {}  # None until it is resolved
        self._resolving: dict[str, asyncio.Task[None]] = {}
        self._browsers: set[asyncio.Event] = set()

    def place(self, hosts: Sequence[str], addresses: Sequence[Address]) -> None:
        self._hosts, self._addresses = tuple(hosts), tuple(addresses)
        self._wish.set()

    def advertise(self, record: Mapping[str, str] | None) -> None:
        if record is not None and record_size(record) > MAX_RECORD:
            raise ValueError("the record is too large")
        if record != self._record:
            self._record = None if record is None else dict(record)
            self._wake()

    async def browse(self) -> AsyncIterator[Sequence[Advert]]:
        changed, told = asyncio.Event(), None
        self._browsers.add(changed)
        self._wake()
        try:
            while True:
                changed.clear()
                if (adverts := [advert for advert in self._adverts.values() if advert]) != told:
                    told = adverts
                    yield tuple(adverts)
                await changed.wait()
        finally:
            self._browsers.discard(changed)

    async def close(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    def _wake(self) -> None:
        self._task = self._task or asyncio.create_task(self._run())
        self._wish.set()

    async def _run(self) -> None:
        while True:
            self._wish.clear()
            if service := open_zeroconf(self._hosts):
                try:
                    with suppress(OSError, zeroconf.Error):
                        await self._serve(service)
                        continue
                finally:
                    for name in list(self._adverts):
                        self._forget(name)
                    await service.async_close()
            await self._next_wish()

    async def _serve(self, service: AsyncZeroconf) -> None:
        """Until this laptop moves. It then takes a new name, since caches hold the old one's addresses."""
        hosts, self._name = self._hosts, f"lanfox-{secrets.token_hex(6)}"
        shown: AsyncServiceInfo | None = None
        told = None
        await service.zeroconf.async_wait_for_start()  # a browser cancelled sooner cancels the start too
        while hosts == self._hosts:
            self._wish.clear()
            if (wanted := (self._addresses, self._record)) != told:
                shown, told = await self._show(service, shown), wanted
            if not self._browsers:
                await self._next_wish()
                continue
            # Answers by multicast reach every copy of lanfox on this laptop; a direct one reaches just one.
            async with AsyncServiceBrowser(
                service.zeroconf, SERVICE, handlers=[self._heard], question_type=DNSQuestionType.QM
            ):
                await self._next_wish()

    async def _show(self, service: AsyncZeroconf, shown: AsyncServiceInfo | None) -> AsyncServiceInfo | None:
        if self._record is None or not self._addresses:
            if shown:
                await (await service.async_unregister_service(shown))
            return None
        info = AsyncServiceInfo(
            SERVICE,
            f"{self._name}.{SERVICE}",
            port=self._addresses[0].port,
            properties=dict(self._record),
            server=f"{self._name}.local.",
            parsed_addresses=[address.host for address in self._addresses],
        )
        if shown:
            await (await service.async_update_service(info))
        else:  # the name is random, so the usual second of probing for a clash is saved
            await (await service.async_register_service(info, cooperating_responders=True))
        return info

    async def _next_wish(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(ASK_AGAIN_SECONDS):
                await self._wish.wait()

    def _heard(
        self, zeroconf: Zeroconf, service_type: str, name: str, state_change: ServiceStateChange
    ) -> None:
        if state_change is ServiceStateChange.Removed:
            self._forget(name)
        elif name != f"{self._name}.{SERVICE}" and name not in self._resolving:
            self._adverts.setdefault(name, None)
            self._resolving[name] = asyncio.create_task(self._resolve(zeroconf, name))
            if len(self._adverts) > MAX_ADVERTS:
                self._forget(next(iter(self._adverts)))

    async def _resolve(self, service: Zeroconf, name: str) -> None:
        with suppress(zeroconf.Error):  # such as a name that breaks the rules of DNS
            info = AsyncServiceInfo(SERVICE, name)
            if await info.async_request(service, RESOLVE_MILLISECONDS, DNSQuestionType.QM):
                self._adverts[name] = read_advert(info)
                self._tell_browsers()
        del self._resolving[name]

    def _forget(self, name: str) -> None:
        self._adverts.pop(name, None)
        if resolving := self._resolving.pop(name, None):
            resolving.cancel()
        self._tell_browsers()

    def _tell_browsers(self) -> None:
        for changed in self._browsers:
            changed.set()
