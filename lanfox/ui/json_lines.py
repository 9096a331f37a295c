"""`--json`: events out and actions in, one JSON object on each line. docs/json.md is the contract."""

import asyncio
import json
from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import get_args

import msgspec

from lanfox.actions import Action, AskClock, Choose, Leave, PointAt, Say
from lanfox.errors import Refused
from lanfox.events import ClockRequest, Error, Event, Prompt, Result
from lanfox.table.actions import AddBot, AddPlayer, ChangeGame, ChangeSetting, Rematch, Start, TurnAway
from lanfox.table.events import PromptClosed
from lanfox.table.ports import Table
from lanfox.tasks import first_of
from lanfox.text import MAX_LINE, clean, fold
from lanfox.ui.errand import Errand
from lanfox.ui.lines import read_lines
from lanfox.ui.sitting import OpenTable

MAX_INPUT = 8192  # characters in one line

_FORMS = {
    "choose": '{"id": NUMBER, "choose": "OPTION"}',
    "id": '{"id": NUMBER, "choose": "OPTION"}',
    "say": '{"say": "TEXT"}',
    "point": '{"point": "SEAT"} or {"point": null}',
    "clock": '{"clock": "extend"}, or with "pause" or "resume"',
    "leave": '{"leave": true}',
    "start": '{"start": true}',
    "game": '{"game": "NAME"}',
    "set": '{"set": "NAME", "to": "VALUE"}',
    "add_bot": '{"add_bot": true}',
    "add_player": '{"add_player": "NAME"}',
    "turn_away": '{"turn_away": "NAME"}',
    "stay": '{"stay": true} or {"stay": false}',
}
_NO_VERBS: Mapping[str, Action] = MappingProxyType({})


@dataclass(frozen=True)
class KeepPlaying(Action):
    """Whether to go on to the next lobby after each result."""

    staying: bool


def write(event: Event | Mapping[str, object]) -> None:
    """In ASCII, so that no console's code page can garble a name."""
    print(json.dumps(msgspec.to_builtins(event)), flush=True)


def read_action(line: str, verbs: Mapping[str, Action] = _NO_VERBS) -> Action:
    """`{"VERB": true}` gives that one of `verbs`. Raises Refused."""
    if len(line) > MAX_INPUT:
        raise Refused(f"A line can have at most {MAX_INPUT} characters.")
    try:
        fields = msgspec.json.decode(line, type=dict[str, object])
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise Refused("Each line must be one JSON object, in UTF-8.") from None
    action = next((verbs[key] for key in verbs if fields.get(key) is True), None) or _action(fields)
    if action is None or len(fields) != (2 if isinstance(action, Choose | ChangeSetting) else 1):
        forms = _FORMS | {verb: f'{{"{verb}": true}}' for verb in verbs}
        form = next((forms[key] for key in fields if key in forms), None)
        raise Refused(f"Write {form}." if form else f"A line needs one of the keys {', '.join(forms)}.")
    if isinstance(action, Say) and len(clean(action.text, MAX_INPUT)) > MAX_LINE:
        raise Refused(f"A line of chat can have at most {MAX_LINE} characters.")
    return action


def _action(fields: dict[str, object]) -> Action | None:
    match fields:
        case {"id": int(id), "choose": str(option)} if not isinstance(id, bool):
            return Choose(id, option)
        case {"say": str(text)}:
            return Say(text)
        case {"point": str() | None as seat}:
            return PointAt(seat)
        case {"clock": request} if request in get_args(ClockRequest):
            return AskClock(msgspec.convert(request, ClockRequest))
        case {"leave": True}:
            return Leave()
        case {"start": True}:
            return Start()
        case {"set": str(name), "to": str() | int() as value} if not isinstance(value, bool):
            return ChangeSetting(fold(name).replace("_", "-"), str(value))
        case {"game": str(game)}:
            return ChangeGame(game)
        case {"stay": bool(staying)}:
            return KeepPlaying(staying)
        case {"add_bot": True}:
            return AddBot()
        case {"add_player": str(name)}:
            return AddPlayer(name)
        case {"turn_away": str(name)}:
            return TurnAway(name)
    return None


async def run(
    sit: OpenTable,
    source: int | None,
    last: type[Event] | None = None,
    verbs: Mapping[str, Action] = _NO_VERBS,
) -> None:
    """Play one game, or up to the event `last`, with the program's lines from the descriptor `source`."""
    async with sit() as table:
        program = _Program(table, last, verbs)
        await first_of(program.tell(), program.listen(source))


class _Program:
    def __init__(self, table: Table, last: type[Event] | None, verbs: Mapping[str, Action]) -> None:
        self._table, self._last, self._verbs = table, last, verbs
        self._errand = Errand()
        self._unanswered: dict[int, Prompt] = {}
        self._input_ended = False

    async def tell(self) -> None:
        async for event in self._table.events():
            done = isinstance(event, self._last) if self._last else self._errand.is_done_after(event)
            write(event)
            if done:
                return
            match event:
                case Prompt():
                    self._unanswered[event.id] = event
                    self._take_defaults()
                case PromptClosed():
                    self._unanswered.pop(event.id, None)
                case Result() if self._errand.staying and not self._last:
                    self._table.act(Rematch())

    async def listen(self, source: int | None) -> None:
        if source is not None:
            async for line in read_lines(source, MAX_INPUT):
                if line.strip():
                    self._obey(line)
        self._input_ended, self._errand.staying = True, False
        self._take_defaults()
        await asyncio.Event().wait()  # the game goes on

    def _obey(self, line: str) -> None:
        try:
            action = read_action(line, self._verbs)
        except Refused as refusal:
            write(Error(str(refusal)))
            return
        if isinstance(action, KeepPlaying):
            self._errand.staying = action.staying
            return
        if isinstance(action, Leave):
            self._unanswered.clear()
        elif isinstance(action, Choose):
            prompt = self._unanswered.get(action.id)
            if prompt and action.option in prompt.options:
                del self._unanswered[action.id]
        self._table.act(action)

    def _take_defaults(self) -> None:
        """Once the program can't answer, nobody should have to wait for it."""
        while self._input_ended and self._unanswered:
            _, prompt = self._unanswered.popitem()
            self._table.act(Choose(prompt.id, prompt.default))
