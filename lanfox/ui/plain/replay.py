"""A replay in plain lines."""

from collections.abc import Callable
from functools import partial

from lanfox.app.narrator import Narrator
from lanfox.app.replay import Replay
from lanfox.app.words import title_of
from lanfox.text import listed, match
from lanfox.ui.plain.console import Console


async def tell_replay(console: Console, replay: Replay, stepping: bool = True) -> None:
    """Without `stepping`, the whole game at once."""
    started, steps = replay.started, _Steps(console, replay)
    console.say(f"{title_of(started.game)}, played by {listed(started.seats)}, {replay.viewpoint}.")
    if not stepping:
        steps.tell_all()
        return
    steps.help()
    steps.go_to(0)
    while (typed := await console.read()) is not None and steps.obey(typed):
        pass


class _Steps:
    def __init__(self, console: Console, replay: Replay) -> None:
        self._say, self._replay = console.say, replay
        self._commands: dict[str, Callable[[], None]] = {
            "back": lambda: self.go_to(replay.place - 1),
            "next": partial(self._skip, 1),
            "previous": partial(self._skip, -1),
            "first": partial(self.go_to, 0),
            "last": partial(self.go_to, len(replay.moves)),
            "table": lambda: self._say(*self._narrator().situation()),
            "secret": self._secret,
            "help": self.help,
        }

    def obey(self, typed: str) -> bool:
        """Whether to go on."""
        replay, command = self._replay, match(typed.lstrip("/"), [*self._commands, "quit"])
        if not typed and replay.at_the_end:
            self._say("That was the end. Type back, first or quit.")
        elif not typed:
            self.go_to(replay.place + 1)
        elif typed.isdecimal():
            self.go_to(int(typed) - 1)
        elif command != "quit":
            self._commands[command or "help"]()
        return command != "quit"

    def help(self) -> None:
        self._say(
            "An empty line goes on by one move. You can also type a move's number, or:",
            f"back; next or previous, for a {self._replay.cuts.chapter}; first; last; table; secret; quit.",
        )

    def go_to(self, place: int) -> None:
        self._replay.go_to(place)
        self._say(f"{self._replay.position}.", *self._replay.moves[self._replay.place].sentences)

    def tell_all(self) -> None:
        """Each chapter opens with the seat's secrets, if they have changed."""
        replay, chapter, told = self._replay, 0, list[str]()
        for place, move in enumerate(replay.moves):
            replay.go_to(place)
            self._say(*move.sentences)
            if replay.has_secrets and move.chapter != chapter and not replay.at_the_end:
                chapter, before, told = move.chapter, told, list(self._narrator().secrets())
                self._say(*(line for line in told if line not in before))

    def _skip(self, chapters: int) -> None:
        self._replay.skip(chapters)
        self.go_to(self._replay.place)

    def _secret(self) -> None:
        if self._replay.started.you:
            self._say(*self._narrator().secrets())
        else:
            self._say("This is the public view, which has no secrets.")

    def _narrator(self) -> Narrator:
        narrator = self._replay.new_narrator()
        for event in self._replay.so_far():
            list(narrator.tell(event))
        return narrator
