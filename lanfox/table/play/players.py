"""This laptop's seats in one game. Each hears only what is its own, and the face only what its people may."""

import asyncio
from collections.abc import Callable
from functools import partial
from random import Random

from lanfox.actions import Action, AskClock, Choose, PointAt, Say
from lanfox.errors import Refused
from lanfox.events import Error, Event, Prompt, Seat
from lanfox.games import GAMES
from lanfox.log.charter import Charter
from lanfox.sealed.node import Node
from lanfox.sealed.outputs import Awaited
from lanfox.table.actions import StepOut, VoteFor
from lanfox.table.play.bots import BotDriver
from lanfox.table.play.runner import NodeRunner
from lanfox.table.runtime import Laptop
from lanfox.table.sharing import started_of
from lanfox.table.timers import Timer
from lanfox.tasks import Signal, Spawn
from lanfox.text import match

REQUEST_TIME = 1.5  # seconds for a request about a secret prompt's timer, which waits for the next beat


class Players:
    def __init__(
        self, laptop: Laptop, charter: Charter, key: bytes | None, runner: NodeRunner, spawn: Spawn
    ) -> None:
        self._laptop, self._charter, self._runner, self._spawn = laptop, charter, runner, spawn
        self.seats = tuple(chair.name for chair in charter.chairs if chair.key == key)
        self.people = tuple(chair.name for chair in charter.chairs if chair.key == key and not chair.bot)
        self.away = False  # the people have stepped out
        self._bots: dict[Seat, BotDriver] = {}  # for the people too, ready to stand in
        self._asked: dict[Seat, Prompt] = {}
        self._timers: dict[Seat, Timer] = {}
        self._thinking: dict[Seat, asyncio.Task[object]] = {}
        self.awaited: Awaited | None = None
        self.roster = charter.names
        self.turned = Signal()

    @property
    def person(self) -> Seat:
        """Whoever has the keyboard: at a shared laptop, the one who is being asked."""
        asked = [seat for seat in self.people if self._is_open(seat)]
        return (asked or [seat for seat in self.people if seat in self.roster] or self.people)[0]

    def start(self) -> None:
        """Begin the story, or begin it again."""
        laptop, charter, settings = self._laptop, self._charter, dict(self._charter.settings)
        self.withdraw_all()
        laptop.feed.forget_states()
        laptop.feed.emit(started_of(charter, self.people))
        for seat in self.seats:
            player = GAMES[charter.game].bot(seat, settings, Random(laptop.runtime.fresh(16)))
            pace = Random(laptop.runtime.fresh(16)) if laptop.paced else None
            self._bots[seat] = BotDriver(player, self, laptop.runtime.think, pace)
            self._bots[seat].hear(started_of(charter, (seat,)))

    def show(self, event: Event, seat: Seat | None) -> None:
        if seat is None or seat in self.people:
            self._laptop.feed.emit(event)
        for name, bot in self._bots.items():
            if seat in (None, name):
                bot.hear(event)

    def ask(self, prompt: Prompt, timer: Timer) -> None:
        seat = prompt.seat
        bot = None if self._is_attended(seat) else self._bots[seat]
        self.withdraw(seat)
        self._timers[seat] = timer
        self._asked[seat] = self._laptop.prompts.ask(
            prompt, timer, partial(self._choose, prompt), shown=not bot
        )
        if bot:
            self._thinking[seat] = self._spawn(bot.play(self._asked[seat]))

    def step_out(self, away: bool) -> None:
        """An open question changes hands, with the time that it has left."""
        was_attended = {seat: self._is_attended(seat) for seat in self.people}
        self.away = away
        for seat, attended in was_attended.items():
            if attended != self._is_attended(seat) and self._is_open(seat):
                self.ask(self._asked[seat], self._timers[seat])
            elif not attended and self._is_attended(seat):
                self._show_answered_talk(seat)

    def _show_answered_talk(self, seat: Seat) -> None:
        """Pointing goes on after Ready, but a face that never saw the prompt wouldn't know at whom."""
        prompts, prompt, going_on = (
            self._laptop.prompts,
            self._asked.get(seat),
            self.awaited and self.awaited.prompt,
        )
        if prompt and going_on and prompt.talk and prompt.key == going_on.key:
            prompts.close(prompts.ask(prompt, Timer(None), lambda _: None, shown=True).id, prompt.default)

    def attended(self) -> list[Seat]:
        """The seats on the roster for which a person here answers."""
        return [seat for seat in self.people if seat in self.roster and self._is_attended(seat)]

    def unanswered(self) -> list[Prompt]:
        return [self._asked[seat] for seat in self.attended() if self._is_open(seat)]

    def _is_attended(self, seat: Seat) -> bool:
        """Nobody waits for a player who is out, so their questions keep until they are back."""
        return seat in self.people and not self._laptop.auto and not (self.away and seat in self.roster)

    def _is_open(self, seat: Seat) -> bool:
        return seat in self._asked and self._laptop.prompts.is_open(self._asked[seat].id)

    def withdraw(self, seat: Seat) -> None:
        if prompt := self._asked.pop(seat, None):
            self._laptop.prompts.close(prompt.id)
        if task := self._thinking.pop(seat, None):
            task.cancel()

    def withdraw_all(self) -> None:
        for seat in self.seats:
            self.withdraw(seat)

    def act(self, action: Action) -> None:
        """What the face asks for. Raises Refused."""
        seat = self.person
        match action:
            case Choose(id, option):
                self._laptop.prompts.choose(id, option)
            case Say():
                self.speak(seat, action, self._complain)
            case PointAt(at):
                prompts = [self._asked.get(seat), self.awaited and self.awaited.prompt]
                targets = [target for prompt in prompts if prompt for target in prompt.targets]
                self.speak(seat, PointAt(at and (match(at, sorted(set(targets))) or at)), self._complain)
            case AskClock(request):
                if self.awaited and self.awaited.secret:
                    self._laptop.prompts.spare(REQUEST_TIME)
                self._runner.order(lambda node: node.ask_clock(seat, request), self._complain)
            case StepOut() | VoteFor():  # a table's controls take these first
                raise Refused("That can't be done in a tournament.")
            case _:
                raise Refused("That can't be done during a game.")

    def speak(
        self, seat: Seat, action: Say | PointAt, refused: Callable[[Refused], None] | None = None
    ) -> None:
        whispering = self.awaited is not None and self.awaited.den and seat in self.roster

        def speak(node: Node) -> None:
            # The Node may be a step ahead of us, and a whisper must never come out aloud.
            if whispering and not (node.awaited and node.awaited.den):
                raise Refused("It is too late to whisper, so nothing was sent.")
            if isinstance(action, Say):
                node.say(seat, action.text)
            else:
                node.point(seat, action.at)

        self._runner.order(speak, refused)

    def answer(self, prompt: Prompt, option: str) -> None:
        assert option in prompt.options, f"a bot chose {option!r}, which it wasn't offered"
        self._laptop.prompts.close(prompt.id, option)

    def people_are_ready(self, asking: Seat) -> bool:
        """A bot that stands in for a person waits for nobody, since the others' bots wait for it."""
        waited_for = self.awaited.seats if self.awaited and asking not in self.people else ()
        return all(chair.bot for chair in self._charter.chairs if chair.name in waited_for)

    def _choose(self, prompt: Prompt, option: str) -> None:
        # It is refused only if the Node has just withdrawn the question, which needs no apology.
        self._runner.order(lambda node: node.choose(prompt.seat, prompt.key, option))

    def _complain(self, refusal: Refused) -> None:
        self._laptop.feed.emit(Error(str(refusal)))
