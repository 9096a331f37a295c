"""A replay in plain lines."""

from collections.abc import Awaitable, Callable
from functools import partial

from lanfox.table.past import PastGame
from lanfox.text import listed, match
from lanfox.ui.looks import title_of
from lanfox.ui.narrator import Narrator
from lanfox.ui.plain.console import Console
from lanfox.ui.replay.reel import Replay


async def replay(console: Console, read: Callable[[], Awaitable[PastGame]], stepping: bool = True) -> None:
    """Without `stepping`, the whole game at once."""
    reel = Replay(await read())
    started, steps = reel.started, _Steps(console, reel)
    console.say(f"{title_of(started.game)}, played by {listed(started.seats)}, {reel.viewpoint}.")
    if not stepping:
        steps.tell_all()
        return
    steps.help()
    steps.go_to(0)
    while (typed := await console.read()) is not None and steps.obey(typed):
        pass


class _Steps:
    def __init__(self, console: Console, reel: Replay) -> None:
        self._say, self._reel = console.say, reel
        self._commands: dict[str, Callable[[], None]] = {
            "back": lambda: self.go_to(reel.place - 1),
            "next": partial(self._skip, 1),
            "previous": partial(self._skip, -1),
            "first": partial(self.go_to, 0),
            "last": partial(self.go_to, len(reel.moves)),
            "table": lambda: self._say(*self._narrator().situation()),
            "secret": self._secret,
            "help": self.help,
        }

    def obey(self, typed: str) -> bool:
        """Whether to go on."""
        reel, command = self._reel, match(typed.lstrip("/"), [*self._commands, "quit"])
        if not typed and reel.at_the_end:
            self._say("That was the end. Type back, first or quit.")
        elif not typed:
            self.go_to(reel.place + 1)
        elif typed.isdecimal():
            self.go_to(int(typed) - 1)
        elif command != "quit":
            self._commands[command or "help"]()
        return command != "quit"

    def help(self) -> None:
        self._say(
            "An empty line goes on by one move. You can also type a move's number, or:",
            f"back; next or previous, for a {self._reel.cuts.chapter}; first; last; table; secret; quit.",
        )

    def go_to(self, place: int) -> None:
        self._reel.go_to(place)
        self._say(f"{self._reel.position}.", *self._reel.moves[self._reel.place].sentences)

    def tell_all(self) -> None:
        """Each chapter opens with the seat's secrets, if they have changed."""
        reel, chapter, told = self._reel, 0, list[str]()
        for place, move in enumerate(reel.moves):
            reel.go_to(place)
            self._say(*move.sentences)
            if reel.has_secrets and move.chapter != chapter and not reel.at_the_end:
                chapter, before, told = move.chapter, told, list(self._narrator().secrets())
                self._say(*(line for line in told if line not in before))

    def _skip(self, chapters: int) -> None:
        self._reel.skip(chapters)
        self.go_to(self._reel.place)

    def _secret(self) -> None:
        if self._reel.started.you:
            self._say(*self._narrator().secrets())
        else:
            self._say("This is the public view, which has no secrets.")

    def _narrator(self) -> Narrator:
        narrator = self._reel.new_narrator()
        for event in self._reel.so_far():
            list(narrator.tell(event))
        return narrator
