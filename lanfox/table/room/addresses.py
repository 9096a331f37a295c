"""Who shares an address. Keys cost nothing, so past four people from one, each needs the host's yes."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from lanfox.p2p.frames import MAX_LAPTOPS
from lanfox.table.room.status import AddressGroups, RoomView
from lanfox.table.seating import Person

HERE = "here"  # loopback, and each of this laptop's own addresses
LINKING_TIME = 5.0  # seconds for a relayed laptop to link to us, before it counts as its relay's
FROM_ONE_ADDRESS = 4  # people who need no yes
MAX_QUESTIONS = 5  # about one address that end without a yes; then the rest from there are turned away
HELD_BACK = "Waiting for the host to let you in, since several players share your address."


def grouped(origins: Mapping[bytes, str]) -> AddressGroups:
    groups: dict[str, list[bytes]] = {}
    for key, origin in origins.items():
        groups.setdefault(origin, []).append(key)
    return tuple(tuple(keys) for keys in groups.values() if keys[1:])


def same_address(people: Sequence[Person], groups: Iterable[Collection[bytes]]) -> dict[str, str]:
    """For each person but the first from an address, that first one. Groups that overlap are one."""
    first = {person.key: place for place, person in reversed(list(enumerate(people)))}
    for group in groups:
        joined = {first[key] for key in group if key in first}
        first = {key: min(joined) if place in joined else place for key, place in first.items()}
    return {
        person.name: people[first[person.key]].name
        for n, person in enumerate(people)
        if first[person.key] != n
    }


class AddressLimit:
    """A host's notes. They outlast a link, so that nobody is taken for a relay's while one is mended."""

    def __init__(self, host: bytes, admitted: Iterable[bytes], known: Iterable[bytes]) -> None:
        """Those `known` from the last lobby have had their time to link."""
        self._host, self._known = host, set(known)
        self.admitted = tuple(admitted)  # a laptop's key, once for each yes
        self.held: list[Person] = []
        self.question: Person | None = None  # one at a time
        self.origins: dict[bytes, str] = {}  # the relayed too
        self._direct: dict[bytes, str] = {}
        self._since: dict[bytes, float] = {}
        self._questions = Counter[str]()

    def let_in(self, people: Sequence[Person], view: RoomView[Any]) -> set[Person]:
        """Given everyone who wants a place, those who have one first. A change of address can cost it."""
        self._locate([person.key for person in people], view)
        yeses, unasked, passed = Counter(self.admitted), Counter[str](), set[Person]()
        self.held = []
        # The relayed come last, or made-up players could use up the places of whoever relays them.
        for person in sorted(
            (p for p in people if p.key in self.origins), key=lambda p: p.key not in self._direct
        ):
            origin = self.origins[person.key]
            if yeses[person.key]:
                yeses[person.key] -= 1
            elif origin == HERE or unasked[origin] < FROM_ONE_ADDRESS:
                unasked[origin] += 1
            else:
                self.held.append(person)
                continue
            passed.add(person)
        self._questions = Counter({origin: self._questions[origin] for origin in unasked})
        return passed

    def next_question(self) -> list[Person]:
        """Sets `question`, and returns those to turn away unasked."""
        if self.question in self.held:
            return []
        self.question, refused = None, []
        for person in self.held:
            if self._questions[origin := self.origins[person.key]] < MAX_QUESTIONS:
                self._questions[origin] += 1
                self.question = person
                break
            refused.append(person)
        return refused

    def admit(self, person: Person) -> None:
        self._questions[self.origins[person.key]] -= 1
        self.admitted, self.question = (*self.admitted, person.key)[-MAX_LAPTOPS:], None

    def _locate(self, keys: Iterable[bytes], view: RoomView[Any]) -> None:
        """All other laptops are forgotten."""
        self._since = {key: self._since.get(key, view.now) for key in keys}
        relayed = {
            key: origin
            for key, origin in view.relayed_from.items()
            if key in self._known or view.now > self._since.get(key, view.now) + LINKING_TIME
        }
        direct = {**self._direct, **view.linked_from, self._host: HERE}
        origins = relayed | self.origins | direct
        self._direct = {key: direct[key] for key in self._since if key in direct}
        self.origins = {key: origins[key] for key in self._since if key in origins}
