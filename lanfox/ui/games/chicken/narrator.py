"""The storyteller of Fox & Chicken."""

from collections import Counter
from collections.abc import Iterator, Mapping

from lanfox.app.narrator import Narrator
from lanfox.events import (
    DisclosuresChecked,
    Event,
    GhostSaid,
    Guessed,
    GuessSealed,
    Pointed,
    Prompt,
    Said,
    Seat,
    SeatLeft,
    Started,
)
from lanfox.games.chicken import events
from lanfox.games.chicken.bots.voice import CHANT, CHORUS
from lanfox.games.chicken.roles import SPECIAL_ROLES, Role
from lanfox.games.chicken.rules import PASS
from lanfox.games.chicken.truth import TrueStory
from lanfox.text import listed, match
from lanfox.ui.games.chicken import story
from lanfox.ui.games.chicken.farm import PublicFarm
from lanfox.ui.games.chicken.ghost import Ghost
from lanfox.ui.games.chicken.secrets import ShownSecrets
from lanfox.ui.games.chicken.sky import headline
from lanfox.ui.games.chicken.truth import Chronicler, tell_gaps, tell_guesses, with_card


def a_card(role: Role) -> str:
    return f"{'the' if role in SPECIAL_ROLES else 'a'} {role.label}"


def tally(pointers: Mapping[Seat, str | None]) -> str:
    """ "Ben 2 (Ada, Cy); Ada 1 (Ben)"."""
    return "; ".join(
        f"{target} {count} ({', '.join(seat for seat, at in pointers.items() if at == target)})"
        for target, count in Counter(filter(None, pointers.values())).most_common()
    )


def _ghost_line(said: GhostSaid) -> str:
    return f"  The ghost of {said.seat} says: {said.text}"


class ChickenNarrator(Narrator):
    def __init__(self, started: Started) -> None:
        super().__init__(started)
        self._farm = PublicFarm(started)
        self._secrets = ShownSecrets(self._farm)
        self._ghost = Ghost(self._farm)
        self._listening = False  # to the ghosts, in plain lines
        self._invited = False
        self._last_chant = 0  # its Day

    def tell(self, event: Event) -> list[str]:
        farm, before = self._farm, (self._farm.phase, self._farm.number)
        was_out = farm.you in farm.out
        farm.see(event)
        self._secrets.see(event)
        self._ghost.see(event)
        sentences = list(self._sentences(event))
        if before == (farm.phase, farm.number):  # a departure has cut it short
            if isinstance(event, events.NightFell):
                sentences = [f"Night {farm.number} goes on with those who are left."]
            elif isinstance(event, events.DayBegan):
                sentences = [f"Day {farm.number} goes on. It takes {farm.quorum} now."]
        if farm.you in farm.out and not was_out and not isinstance(event, SeatLeft):
            sentences.append("You are out, but still win if your team does. Stay on as a ghost!")
        return sentences

    def retells(self, talk: Said | Pointed) -> bool:
        farm, bots = self._farm, self.started.bots
        if talk.seat not in bots or farm.phase != "day":
            return False
        if isinstance(talk, Said):
            return talk.text == CHANT
        return talk.at != farm.you and sum(seat in bots for seat in farm.living) >= CHORUS

    def _sentences(self, event: Event) -> Iterator[str]:
        match event:
            case events.RolesAnnounced():
                foxes = sum(role.team == "foxes" for role in self._farm.roles)
                yield f"Of the {len(self._farm.roles)} cards, the Fox team has {foxes}."
            case events.CardDealt():
                yield self.vary(story.DEALT)
            case events.NightFell(night):
                yield self.vary(story.NIGHTFALL, night=night)
            case events.DawnBroke(_, losses):
                yield self.vary(story.DAWN if losses else story.QUIET_DAWN)
                for loss in losses:
                    yield from (self.vary(story.LOSSES[cause], seat=loss.seat) for cause in loss.causes)
            case events.CardShown(seat, role):
                wordings = story.CARD_OF_A_FOX if role.team == "foxes" else story.CARD_OF_A_CHICKEN
                yield self.vary(wordings, seat=seat, card=a_card(role))
            case events.RoosterRetired(seat):
                yield f"{seat}, the Rooster, has chased out two Chickens, and leaves the farm in shame."
            case events.LeaversShown(seats, roles):
                order = ", in some order" if len(seats) > 1 else ""
                yield f"{listed(seats)} held {listed(map(a_card, roles))}{order}."
            case events.DayBegan(day, _, _, days_left):
                yield self.vary(story.DAY, day=day, votes=self._farm.quorum)
                if days_left:
                    when = "today" if days_left == 1 else "by tomorrow night"
                    yield f"The Prize Chicken is gone: chase out every Fox {when}, or the Foxes win."
            case Said() if self.retells(event) and self._last_chant != self._farm.number:
                self._last_chant = self._farm.number
                yield f'The bots chant "{CHANT}", so that none of them sounds like the Cub.'
            case events.VoteCalled():
                yield self.vary(story.VOTE)
            case events.VotesRevealed(votes, chased):
                yield f"Votes: {tally(votes) or 'none'}."
                yield self.vary(story.CHASED if chased else story.NOBODY_CHASED, seat=chased)
            case events.CubNamed(seat):
                yield f'{seat} didn\'t say "fox" three times, and is named: {seat} is the Fox Cub!'
            case events.GameEnded():
                yield from self._ending(event)
            case Guessed():
                yield "Your guess is sealed." if self._ghost.guess else "You make no guess."
            case GuessSealed(seat) if seat != self._farm.you:
                yield self.vary(story.SEALED, seat=seat)
            case DisclosuresChecked():
                yield from tell_gaps(event)
            case TrueStory(nights) if nights:
                yield self.vary(story.TRUTH)
                chronicler = Chronicler(self._farm.cards)
                yield from (f"On Night {each.night}: {' '.join(chronicler.night(each))}" for each in nights)
            case events.GuessesOpened():
                yield self.vary(story.GUESSES)
                yield from tell_guesses(event)

    def _ending(self, ending: events.GameEnded) -> Iterator[str]:
        farm = self._farm
        for seat, when in farm.out_since.items():
            yield f"{when}: {self._with_card(seat)}, {farm.out[seat]}."
        yield f"Still on the farm: {listed(map(self._with_card, farm.living)) or 'nobody'}."
        yield f"{story.VERDICTS[ending.verdict]}. {story.WHY[ending.why]}."

    def _with_card(self, seat: Seat) -> str:
        return with_card(self._farm.cards, seat)

    def rings(self, event: Event) -> bool:
        """Dawn has rung by the time that the Day's talk opens, and a ghost's guess is in no hurry."""
        if isinstance(event, Prompt):
            return event.kind not in ("day", "guess")
        return isinstance(event, events.DawnBroke)

    def describe(self, event: Event) -> Iterator[str]:
        if self._ghost.has_joined and not self._invited:
            self._invited = True
            yield "What you type now goes to the ghosts alone. When nobody is looking, /secret listens in."
        if isinstance(event, GhostSaid) and self._listening:
            yield _ghost_line(event)
        elif isinstance(event, GhostSaid) and event.seat != self._farm.you and self._ghost.unread == 1:
            yield "The ghosts are talking. /secret listens in."
        elif isinstance(event, Pointed) and event.at and self.retells(event):
            count, needed = list(self._farm.pointers.values()).count(event.at), self._farm.votes_needed
            if count in (needed // 2, needed):
                yield f"{count} point at {event.at}, and it takes {needed}. /table lists every pointer."

    def in_play(self) -> list[str]:
        counts = Counter(self._farm.roles)
        roles = self._secrets.cards_to_show()
        lines = [f"{role.label} ({counts[role]}, team {role.team.title()}): {role.rule}" for role in roles]
        return [f"The {counts.total()} cards in play:", *lines] if lines else []

    def situation(self) -> Iterator[str]:
        farm = self._farm
        yield "{}. {}".format(*headline(farm)).rstrip(". ") + "."
        yield f"On the farm: {listed(farm.living)}."
        if farm.out:
            yield f"Out: {listed(map(self._with_card, farm.out))}."
        if any(farm.pointers.values()):
            yield f"Pointed at: {tally(farm.pointers)}."
        if farm.counts_foxes:
            yield f'You have said "fox" {farm.foxes_said} of 3 times today.'

    def secrets(self) -> Iterator[str]:
        card, known = self._secrets.card, self._secrets.knowledge()
        if self._ghost.has_joined:
            yield from self._listen_in()
            return
        if card is None:
            yield "You have no card yet."
            return
        yield f"You are {a_card(card)}, on team {card.team.title()}. {card.rule}"
        yield from self._secrets.notes()
        if known.pointers:
            yield f"Picked tonight: {tally(known.pointers)}."
        yield from (f"{whisper.seat} whispers: {whisper.text}" for whisper in known.whispers)

    def _listen_in(self) -> Iterator[str]:
        """Or stop listening."""
        ghost, self._listening = self._ghost, not self._listening
        if self._listening:
            yield from ghost.notes()
            yield from map(_ghost_line, list(ghost.lines)[-ghost.unread :] if ghost.unread else ())
        ghost.unread = 0
        yield "You hear the ghosts until the next /secret." if self._listening else "The ghosts are hidden."

    def label(self, prompt: Prompt, option: str) -> str:
        return "pass, and name no more" if prompt.kind == "guess" and option == PASS else option

    def bluff(self, typed: str) -> str:
        roles = self._secrets.cards_to_show()
        names = {name: role for role in roles for name in (role.value, role.label)}
        found = match(typed, [role.value for role in roles]) or match(typed, [role.label for role in roles])
        if not found or self._secrets.card is None:
            return f"Name a card in play, once they are dealt: {listed(roles, 'or')}."
        self._secrets.card = names[found]
        return "/secret now tells of that card."

    def introduce(self, prompt: Prompt) -> Iterator[str]:
        yield prompt.text
        if prompt.kind in ("meeting", "night", "second"):
            yield "When nobody is looking, /secret tells you your card and what it can do."
        if prompt.kind == "guess":
            yield "You are a ghost. Seal a guess, to be opened at the end, and you join the ghosts' chat."
        if prompt.kind == "cub":
            yield "Only the Cub's answer counts."
        if self._farm.counts_foxes:
            yield 'The Cub must type "fox" three times today. /table gives your count.'
