"""Asides: chat, pointing, timer requests, packets, tokens and ghosts' lines. Relayed, but not logged."""

from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass, field

from lanfox.events import ClockChanged, Pointed, Prompt, Said, Seat
from lanfox.log.records import CLOCK_REQUESTS, Aside, Chat, ClockCall, GhostLine, Packet, Pointing, ReadyToken
from lanfox.rates import TokenBucket
from lanfox.sealed.ghosts import read_line
from lanfox.sealed.outputs import Show
from lanfox.sealed.run import Run
from lanfox.text import clean

ASIDES_A_SECOND = 5  # from one seat, besides what it sends on a beat
BURST = 20
SLACK = 3  # others get this many times as much, since a network bunches things up
REMEMBERED = 256  # numbers of a seat's latest asides, to tell a repeat
MAX_EARLY = 8  # asides of one seat that aren't due yet


@dataclass
class _Speaker:
    allowance: TokenBucket = field(
        default_factory=lambda: TokenBucket(SLACK * ASIDES_A_SECOND, SLACK * BURST)
    )
    numbers: set[int] = field(default_factory=set)
    last_pointing: int = -1
    early: deque[Aside] = field(default_factory=lambda: deque(maxlen=MAX_EARLY))


def open_prompt(run: Run) -> Prompt | None:
    return next(iter(run.turn.prompts.values()), None) if run.turn else None


def _is_due(run: Run, aside: Aside) -> bool:
    """Chat waits for the end of a hush, a ghost's line for its ghosts, and the rest for its prompt."""
    if isinstance(aside.remark, GhostLine):
        return {aside.seat, *aside.remark.readers} <= set(run.dealer.ghosts)
    if isinstance(aside.remark, Chat):
        return not run.dealer.quiet
    prompt = open_prompt(run)
    return prompt is not None and prompt.key == aside.topic


class Floor:
    def __init__(self) -> None:
        self._speakers: dict[int, _Speaker] = defaultdict(_Speaker)

    def is_new(self, aside: Aside) -> bool:
        numbers = self._speakers[aside.seat].numbers
        return aside.number not in numbers and (len(numbers) < REMEMBERED or aside.number > min(numbers))

    def admit(self, aside: Aside, now: float) -> bool:
        """Whether another node's aside is within its seat's rate."""
        return self._speakers[aside.seat].allowance.spend(now)

    def hear(self, run: Run, aside: Aside) -> Iterator[Show]:
        speaker, prompt = self._speakers[aside.seat], open_prompt(run)
        speaker.numbers.add(aside.number)
        if len(speaker.numbers) > REMEMBERED:
            speaker.numbers.remove(min(speaker.numbers))
        seat, remark = run.dealer.names[aside.seat], aside.remark
        if aside.seat not in run.chain.tip.roster and not isinstance(remark, GhostLine):
            return  # Those who are out can't write to the living.
        if not _is_due(run, aside):
            speaker.early.append(aside)
        elif isinstance(remark, GhostLine):
            yield from read_line(run.dealer, aside, remark)
        elif isinstance(remark, Chat):
            if text := clean(remark.text):
                # Under the prompt that is open here, whatever the sender says it was.
                run.dealer.memory.lines[seat].append((prompt.key if prompt else "", text))
                yield Show(Said(seat, text))
        elif prompt:
            yield from self._during(run, prompt, seat, aside)

    def catch_up(self, run: Run) -> Iterator[Show]:
        """A new turn has begun: hear what came early for it."""
        for speaker in self._speakers.values():
            for aside in [each for each in speaker.early if _is_due(run, each)]:
                speaker.early.remove(aside)
                yield from self.hear(run, aside)

    def _during(self, run: Run, prompt: Prompt, seat: Seat, aside: Aside) -> Iterator[Show]:
        speaker = self._speakers[aside.seat]
        match aside.remark:
            case Pointing(at) if at in (None, *prompt.targets) and prompt.targets:
                if aside.number > speaker.last_pointing:
                    speaker.last_pointing = aside.number
                    yield Show(Pointed(seat, at))
            case ClockCall(request) if prompt.seconds and not prompt.secret:
                yield Show(ClockChanged(request, seat))
            case ReadyToken() as token if run.readiness:
                run.readiness.hear(aside.seat, token)
                if prompt.seconds and (asked := CLOCK_REQUESTS[token.request]):
                    yield Show(ClockChanged(asked, None))
            case Packet(sealed) if run.turn and run.turn.den:
                yield from run.turn.den.hear(seat, sealed)
