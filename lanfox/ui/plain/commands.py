"""What a typed line means at a table: a command, an answer, or chat."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from lanfox.actions import Action, AskClock, Choose, PointAt, Say
from lanfox.errors import Refused
from lanfox.events import Prompt, Result
from lanfox.table.actions import AddBot, AddPlayer, ChangeGame, ChangeSetting, Rematch, Start, TurnAway
from lanfox.text import listed, match
from lanfox.ui.looks import rules_of
from lanfox.ui.narrator import Narrator
from lanfox.ui.notices import describe_lobby, describe_score, lobby_state
from lanfox.ui.plain.console import Console
from lanfox.ui.plain.options import OptionList
from lanfox.ui.sitting import TableState

AFTERWARDS = OptionList(("quit", "rematch"))


def how_to_admit(prompt: Prompt) -> str:
    return f"Type /admit, then {listed(prompt.options, 'or')}."


@dataclass(frozen=True)
class Command:
    takes: str
    does: str
    run: Callable[[str], object]


class Commands:
    def __init__(self, console: Console, sitting: TableState, lesson: bool = False) -> None:
        self.narrator: Narrator | None = None
        self.leaving = False
        self._say, self._sitting = console.say, sitting
        self._lesson = lesson
        self._warned = False
        self._rematched: Result | None = None

    def obey(self, line: str) -> None:
        warned, self._warned = self._warned, False
        if line == "?":
            line = "/help"
        elif self._at_the_end() and (command := AFTERWARDS.spelled_out(line)):
            line = f"/{command}"
        try:
            if line.startswith("/"):
                name, _, rest = line[1:].partition(" ")
                commands = self._commands(warned)
                if not (found := match(name, list(commands))):
                    raise Refused(f"There is no one command /{name} now. /help lists them.")
                commands[found].run(rest)
            elif line:
                self._answer_or_chat(line)
            elif prompt := self._latest():
                self.ask(prompt)
        except Refused as refusal:
            self._say(str(refusal))

    def ask(self, prompt: Prompt) -> None:
        if self._sitting.started and len(self._sitting.started.you) > 1:
            self._say(f"For {prompt.seat}:")
        self._say(*self.narrator.introduce(prompt) if self.narrator else [prompt.text])
        options = self._options(prompt)
        self._say(*options.lines())
        how = [options.how()]
        if prompt.talk and prompt.secret:
            how.append("/point NAME picks without being ready, and /whisper TEXT whispers.")
        elif prompt.talk:
            how.append("Other lines are chat." + " /point NAME points." * bool(prompt.targets))
        if prompt.seconds:
            how.append(f"You have {prompt.seconds} seconds.")
        self._say(" ".join(how))

    def has_stake(self) -> bool:
        """Whether to leave now is to give up a seat in a game."""
        return self._sitting.playing and self._sitting.seated and not self._lesson

    def _latest(self) -> Prompt | None:
        return next(reversed(self._sitting.prompts.values()), None)

    def _label(self, prompt: Prompt, option: str) -> str:
        return self.narrator.label(prompt, option) if self.narrator else option

    def _options(self, prompt: Prompt) -> OptionList:
        listed = self.narrator.shortlist(prompt) if self.narrator else None
        return OptionList(prompt.options, partial(self._label, prompt), listed)

    def _answer_or_chat(self, line: str) -> None:
        prompt = self._latest()
        if prompt is None:
            self._chat(line)
            return
        options, among_chat = self._options(prompt), prompt.talk and not prompt.secret
        if found := options.spelled_out(line) if among_chat else options.find(line):
            if prompt.talk and prompt.secret and found == prompt.default:
                self._sitting.act(PointAt(found))  # the default alone would leave an earlier pointer standing
            self._sitting.choose(prompt, found)
            self._say("Noted." if prompt.secret else f"You chose: {self._label(prompt, found)}.")
        elif among_chat:
            self._chat(line)
        else:
            raise Refused(f"{options.how()} {'/whisper' if prompt.talk else '/say'} TEXT is for talking.")

    def _chat(self, text: str) -> None:
        # Whispers have a command of their own, so that one finished after dawn isn't said aloud.
        if self._sitting.talk and self._sitting.talk.secret:
            raise Refused("Nobody talks aloud now. /whisper TEXT whispers.")
        self._sitting.act(Say(text))

    def _whisper(self, text: str) -> None:
        if not (self._sitting.talk and self._sitting.talk.secret):
            raise Refused("The den is closed, so nothing was sent.")
        self._sitting.act(Say(text))
        self._say("Whispered.")

    def _point(self, typed: str) -> None:
        talk = self._sitting.talk
        targets = () if talk is None else talk.options if talk.secret else talk.targets
        if not targets:
            raise Refused("There is nothing to point at now.")
        found = OptionList(targets).find(typed)
        if typed and not found:
            raise Refused(f"You can point at {listed(targets, 'or')}.")
        self._sitting.act(PointAt(found))
        if talk and talk.secret:  # nothing else would answer, since the den is never printed unasked
            self._say("Noted.")

    def _commands(self, warned: bool) -> dict[str, Command]:
        sitting, narrator = self._sitting, self.narrator
        commands = {} if sitting.watcher else {"say": Command("TEXT", "chat", self._chat)}
        if narrator and sitting.playing and sitting.seated:
            commands |= {
                "point": Command("NAME", "point at a player, or with no name, stop", self._point),
                "whisper": Command("TEXT", "whisper in the den", self._whisper),
                "secret": Command("", "what only you know", lambda _: self._say(*narrator.secrets())),
                "bluff": Command("CARD", "make /secret lie", lambda card: self._say(narrator.bluff(card))),
                "extend": self._sending("add time", AskClock("extend")),
                "pause": self._sending("pause the timer", AskClock("pause")),
                "resume": self._sending("start the timer again", AskClock("resume")),
            }
        if self._at_the_end():
            commands["rematch"] = Command("", "play again", self._rematch)
        if score := sitting.score:
            commands["score"] = Command("", "tonight's score", lambda _: self._say(*describe_score(score)))
        if sitting.lobby and not sitting.playing and not sitting.watcher:
            commands |= {
                "start": self._sending("start the game, if you are the host", Start()),
                "bot": self._sending("add a bot, if you are the host", AddBot()),
                "game": Command(
                    "GAME", "pick another game, if you are the host", lambda g: sitting.act(ChangeGame(g))
                ),
                "set": Command("SETTING VALUE", "change a setting, if you are the host", self._set),
                "add": Command("NAME", "add a player at this laptop", lambda n: sitting.act(AddPlayer(n))),
                "remove": Command("NAME", "turn someone away", self._remove),
            }
        if prompt := sitting.admission:
            commands["admit"] = Command("ANSWER", "answer someone who waits", partial(self._let_in, prompt))
        return commands | {
            "table": Command("", "how things stand", self._describe),
            "rules": Command("", "the rules", self._rules),
            "help": Command("", "this list", self._help),
            "quit": Command("", "leave the table", partial(self._quit, warned)),
        }

    def _sending(self, does: str, action: Action) -> Command:
        return Command("", does, lambda _: self._sitting.act(action))

    def _at_the_end(self) -> bool:
        return self._sitting.seated and self._sitting.result not in (None, self._rematched)

    def _rematch(self, _: str) -> None:
        self._rematched = self._sitting.result
        self._sitting.act(Rematch())

    def _set(self, typed: str) -> None:
        names = list(self._sitting.lobby.settings) if self._sitting.lobby else []
        name, _, value = typed.lstrip("-").partition(" ")
        if not (found := match(name, names)) or not value:
            raise Refused(f"Type /set, then {listed(names, 'or')}, then the value.")
        self._sitting.act(ChangeSetting(found, value))

    def _remove(self, typed: str) -> None:
        lobby = self._sitting.lobby
        names = [member.name for member in lobby.members + lobby.bench] if lobby else []
        if not (found := match(typed, names)):
            raise Refused(f"Type /remove, then {listed(names, 'or')}.")
        self._sitting.act(TurnAway(found))

    def _let_in(self, prompt: Prompt, typed: str) -> None:
        if not (found := match(typed, prompt.options)):
            raise Refused(f"{prompt.text} {how_to_admit(prompt)}")
        self._sitting.act(Choose(prompt.id, found))

    def _describe(self, _: str) -> None:
        sitting = self._sitting
        if sitting.lobby and not sitting.playing:
            self._say(*describe_lobby(sitting.lobby), lobby_state(sitting.lobby))
        elif self.narrator:
            seconds = sitting.seconds_left()
            clock = "" if seconds is None else f"{seconds} seconds left{', paused' * sitting.clock.paused}."
            waiting = sitting.waiting_for() and f"{sitting.waiting_for()}."
            self._say(*self.narrator.situation(), *filter(None, [waiting, clock]))

    def _rules(self, _: str) -> None:
        if table := self._sitting.started or self._sitting.lobby:
            self._say(*rules_of(table.game), *self.narrator.in_play() if self.narrator else ())

    def _help(self, _: str) -> None:
        for name, command in self._commands(warned=False).items():
            self._say(f"/{name} {command.takes}".rstrip() + f": {command.does}")
        self._say("The start of a command is enough. An empty line repeats the question.")

    def _quit(self, warned: bool, _: str) -> None:
        seat = "You would give up your seat for good." if self.has_stake() else None
        warnings = list(filter(None, [seat, self._sitting.quit_warning()]))
        self.leaving, self._warned = warned or not warnings, True
        if not self.leaving:
            self._say(*warnings, "Type /quit again to leave.")
