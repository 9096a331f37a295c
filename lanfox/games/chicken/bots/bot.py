"""Puts a bot's memory, judgement and voice together."""

from collections.abc import Sequence
from random import Random

from lanfox.actions import PointAt, Say
from lanfox.events import Event, Pointed, PointedInDen, Prompt, Said, Seat, Whispered
from lanfox.games.chicken.bots.cover import Cover
from lanfox.games.chicken.bots.dark import Prowler
from lanfox.games.chicken.bots.evidence import Evidence
from lanfox.games.chicken.bots.judgement import Judgement
from lanfox.games.chicken.bots.notes import Notes, SecretNotes
from lanfox.games.chicken.bots.phrasebook import Phrasebook
from lanfox.games.chicken.bots.voice import BotTalker, Talk
from lanfox.games.chicken.events import DayBegan, NightFell
from lanfox.games.game import Settings


class ChickenBot:
    def __init__(self, seat: Seat, settings: Settings, random: Random) -> None:
        lots, dice = Random(random.random()), Random(random.random())  # so that a card changes no other draw
        self._notes, self._secrets = notes, secrets = Notes(seat), SecretNotes()
        self._evidence, self._cover = evidence, cover = Evidence(notes), Cover(notes, secrets, lots)
        self._judgement = Judgement(notes, secrets, evidence, cover, random)
        self._prowler = Prowler(notes, secrets, evidence, self._judgement)
        self._phrases = Phrasebook(dice)
        self._voice = BotTalker(notes, evidence, cover, self._phrases, dice)
        self._pointer: str | None = None

    def see(self, event: Event) -> None:
        self._notes.see(event)
        self._secrets.see(event)
        self._cover.see(event)
        match event:
            case Said(seat, text):
                self._phrases.hear(text)
                self._voice.hear(seat, self._notes.understand(text))
            case Whispered(_, text):
                self._phrases.hear(text)
            case Pointed(seat, at) | PointedInDen(seat, at) if seat == self._notes.seat:
                self._pointer = at  # which the person set, if this bot stands in for one
            case NightFell() | DayBegan():
                self._voice.talk, self._pointer = Talk(), None
                self._judgement.start_afresh()
                if self._notes.seat in self._notes.living:
                    self._evidence.review()

    def chatter(self, prompt: Prompt) -> Sequence[Say | PointAt]:
        talk, earlier = self._voice.talk, self._pointer
        talk.turn += 1
        chant = None
        if prompt.kind == "night":
            self._pointer = self._prowler.pick()
            line = self._whisper(self._pointer) if self._pointer != earlier else None
        elif prompt.kind == "day":
            if not self._notes.is_stand_in:
                self._pointer = self._judgement.pointer(talk.turn)
            chant = self._voice.chant()
            line = self._voice.speak(self._pointer, changed=self._pointer != earlier)
        else:
            line = self._voice.greet()
        moves = [PointAt(self._pointer)] if self._pointer != earlier else []
        return [*moves, *(Say(text) for text in (chant, line) if text)]

    def choose(self, prompt: Prompt) -> str:
        match prompt.kind:
            case "night":
                chosen = self._prowler.pick()
            case "second":
                chosen = self._prowler.second_victim()
            case "vote":
                chosen = self._judgement.vote() or prompt.default
            case "guess":
                self._evidence.review()
                guilt, hunches = self._judgement.guilt(), self._judgement.hunches
                suspects = [seat for seat in prompt.options if seat in guilt]
                chosen = max(suspects, key=lambda seat: guilt[seat] + hunches[seat], default=prompt.default)
            case _:
                chosen = prompt.default
        return chosen if chosen in prompt.options else prompt.default

    def _whisper(self, at: str) -> str | None:
        notes, den = self._notes, self._secrets.den
        if len(self._secrets.pack) < 2 or at not in notes.living:
            return None
        leaders = [member for member in den if den[member] == at and member != notes.seat]
        if len(leaders) == 1 and leaders[0] in notes.people:
            return self._phrases.pick("giving way", who=at, other=leaders[0])
        return None if leaders else self._phrases.pick("proposal", who=at)
