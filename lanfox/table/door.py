"""Keys cost nothing, so past four people from one address, each needs the host's yes."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from lanfox.events import Prompt
from lanfox.net.words import key_words
from lanfox.table.frames import MAX_ENTRANTS, AddressGroups, Person
from lanfox.table.mesh import Mesh
from lanfox.table.origins import HERE, Origins, grouped
from lanfox.table.prompts import OpenPrompts
from lanfox.table.timers import Timer
from lanfox.text import distinct_names

FROM_ONE_ADDRESS = 4  # people who need no yes
MAX_QUESTIONS = 5  # about one address that end without a yes; then the rest from there are turned away

HELD_BACK = "Waiting for the host to let you in, since several players share your address."


class AddressLimit:
    def __init__(
        self,
        mesh: Mesh,
        refuse: Callable[[Person], None],
        admitted: Iterable[bytes] = (),
        known: Iterable[bytes] = (),
    ) -> None:
        self._refuse, self._origins = refuse, Origins(mesh, known)
        self.admitted = tuple(admitted)  # a laptop's key, once for each yes
        self.waiting: tuple[bytes, ...] = ()  # laptops that are held back, or whose address isn't settled
        self._held: list[Person] = []
        self._questions = Counter[str]()
        self._asked: Person | None = None
        self._prompt = 0

    @property
    def held(self) -> tuple[bytes, ...]:
        return tuple(dict.fromkeys(wish.key for wish in self._held))

    def together(self, keys: Iterable[bytes]) -> AddressGroups:
        origins = self._origins.settled
        return grouped({key: origins[key] for key in keys if key in origins})

    def let_in(self, wishes: Sequence[Person]) -> set[Person]:
        """Given everyone who wants a place, those who have one first. A change of address can cost it."""
        self._origins.note(wish.key for wish in wishes)
        origins, direct = self._origins.settled, self._origins.direct
        yeses, unasked, passed = Counter(self.admitted), Counter[str](), set[Person]()
        self._held = []
        # The relayed come last, or made-up players could use up the places of whoever relays them.
        for wish in sorted((w for w in wishes if w.key in origins), key=lambda w: w.key not in direct):
            if yeses[wish.key]:
                yeses[wish.key] -= 1
            elif origins[wish.key] == HERE or unasked[origins[wish.key]] < FROM_ONE_ADDRESS:
                unasked[origins[wish.key]] += 1
            else:
                self._held.append(wish)
                continue
            passed.add(wish)
        self.waiting = tuple(dict.fromkeys(wish.key for wish in wishes if wish not in passed))
        self._questions = Counter({origin: self._questions[origin] for origin in unasked})
        return passed

    def ask(self, prompts: OpenPrompts, host: str) -> None:
        """One question at a time."""
        if self._asked not in self._held:
            prompts.close(self._prompt)
        for wish in self._held:
            if prompts.is_open(self._prompt):
                return
            origin = self._origins.settled[wish.key]
            if self._questions[origin] >= MAX_QUESTIONS:
                self._refuse(wish)
                continue
            self._questions[origin] += 1
            text = (
                f"{distinct_names([wish.name])[0]} ({key_words(wish.key)}) has the same address as "
                f"{FROM_ONE_ADDRESS} or more who are here. They could all be one person. Let them in?"
            )
            prompt = Prompt("admit", text, ("admit", "refuse"), "refuse", seat=host)
            self._asked = wish
            self._prompt = prompts.ask(
                prompt, Timer(None), partial(self._answer, wish, origin), shown=True
            ).id

    def _answer(self, wish: Person, origin: str, option: str) -> None:
        if option == "admit":
            self._questions[origin] -= 1
            self.admitted = (*self.admitted, wish.key)[-MAX_ENTRANTS:]
        else:
            self._refuse(wish)
