"""What one player alone knows, and the lies that they may show instead.

Every card in play has a `Knowledge`. The real card's comes from the private events. Each other card's
is made up from public facts alone, and apart from the rest, so leafing through them all shows neither
which is real nor anything that the real one knows.

A bluff ends by itself at nightfall, and can be ended sooner. That way back would prove the card to anyone who
watched, if the card that it leads to couldn't be replaced as well, on purpose and without a trace.
"""

from dataclasses import dataclass, field
from random import Random
from secrets import token_hex

from lanfox.events import Event, PointedInDen, Prompt, Seat, Whispered
from lanfox.games.chicken import events
from lanfox.games.chicken.roles import Role
from lanfox.ui.games.chicken import card_words
from lanfox.ui.games.chicken.farm import PublicFarm


@dataclass
class Knowledge:
    pack: tuple[Seat, ...] = ()
    glances: list[events.Glanced] = field(default_factory=list)
    meal_spent: bool = False
    pointers: dict[Seat, str] = field(default_factory=dict)
    whispers: list[Whispered] = field(default_factory=list)
    decision: events.PackDecided | None = None


class ShownSecrets:
    def __init__(self, farm: PublicFarm) -> None:
        self.card: Role | None = None  # the one to show, real or not
        self.own: Role | None = None  # the one to which every bluff goes back
        self.second_pick: str | None = None  # not yet sent
        self._farm = farm
        self._real_card: Role | None = None
        self._real = Knowledge()
        self._second = False  # whether the Den Mother's question was the last one asked
        self._salt = token_hex()

    @property
    def pointer(self) -> str | None:
        return self._real.pointers.get(self._farm.you or "")

    def see(self, event: Event) -> None:
        real = self._real
        if isinstance(event, events.NightFell):
            self.card = self.own
        match event:
            case events.RolesAnnounced():
                self.card = self.own = self._real_card = None
                self._real = Knowledge()
            case events.CardDealt(role):
                self.card = self.own = self._real_card = role
            case Prompt(kind) if kind in ("night", "second"):
                self._second = kind == "second"
            case events.PackMet(pack):
                real.pack = pack
            case events.Glanced():
                real.glances.append(event)
            case events.SecondMealSpent():
                real.meal_spent = True
            case PointedInDen(seat, at) if self._farm.phase == "night":
                real.pointers[seat] = at
            case Whispered() if self._farm.phase == "night":
                real.whispers.append(event)
            case events.PackDecided():
                real.decision = event
            case events.NightFell() | events.DawnBroke() | events.GameEnded():
                real.pointers, real.whispers, real.decision = {}, [], None

    def bluff(self, card: Role | None, *, all_game: bool = False) -> None:
        """With no card, stop."""
        self.card = card or self.own
        self.own = self.card if all_game else self.own

    def cards_to_show(self) -> list[Role]:
        return [role for role in Role if role in self._farm.roles]

    def knowledge(self) -> Knowledge:
        if self.card is None or self.card is self._real_card:
            return self._real
        return self._made_up(self.card)

    def task(self) -> str:
        """What the shown card does at Night, or with the pick that is being asked for."""
        card, known = self.card or Role.CHICKEN, self.knowledge()
        if not (self._second and self._farm.phase == "night"):
            return card_words.at_night(card)
        victim = (known.decision and known.decision.victim) or "nobody"
        chose = f"The Foxes will eat {victim}. " * card.in_pack
        if card is Role.MOTHER and not known.meal_spent:
            return f"{chose}Pick a different player to eat too, or skip. You can do this only once."
        return f"{chose}This second pick does nothing for you."

    def notes(self) -> list[str]:
        """What the shown card knows."""
        card, farm, known = self.card, self._farm, self.knowledge()
        if card is None or farm.you in farm.out:
            return []
        notes, suit_is_hidden = [], farm.hidden[Role.SUIT] > 0
        if card.in_pack and known.pack:
            mates = [seat for seat in farm.living if seat in known.pack and seat != farm.you]
            notes.append(card_words.fellow_foxes(card, mates, suit_is_hidden))
        if card is Role.MOTHER and known.meal_spent:
            notes.append("You have used your second pick.")
        notes += card_words.peeks(
            [each for each in known.glances if each.seat not in farm.cards], suit_is_hidden
        )
        if self._second and self.second_pick and card is Role.MOTHER and not known.meal_spent:
            notes.append(f"Your second pick is {self.second_pick}.")
        elif self.pointer and farm.you and not self._second:
            notes.append(card_words.your_pick(card, farm.you, self.pointer))
        return notes

    def _made_up(self, card: Role) -> Knowledge:
        farm, you = self._farm, self._farm.you or ""
        known = Knowledge(whispers=[whisper for whisper in self._real.whispers if whisper.seat == you])
        known.meal_spent = farm.two_eaten
        if self.pointer:
            known.pointers[you] = self.pointer
        suspects = [seat for seat in self._shuffled(card, "pack") if seat in farm.living]
        in_pack = sum(count for role, count in farm.hidden.items() if role.in_pack)
        if card.in_pack:
            mates = suspects[: max(0, in_pack - 1)]
            known.pack = (you, *mates)
            prey = [seat for seat in self._shuffled(card, farm.number) if seat in suspects[len(mates) :]]
            if farm.phase == "night" and prey:
                known.pointers |= dict.fromkeys(mates, prey[0])
                victim = prey[0] if mates else self.pointer
                known.decision = events.PackDecided(victim if victim in farm.seats else None)
        if card is Role.CHICK:
            known.glances = self._made_up_glances(suspects[:in_pack])
        return known

    def _made_up_glances(self, pack: list[Seat]) -> list[events.Glanced]:
        farm = self._farm
        glances: dict[Seat, bool] = {}
        for night, living in farm.nights.items():
            seat = next(seat for seat in self._shuffled(Role.CHICK, night) if seat in living)
            peeked = Random(f"{self._salt} {night}").random() < 0.6  # a real Chick passes too
            if peeked and (night < farm.number or farm.phase != "night"):
                glances[seat] = farm.cards[seat].in_pack if seat in farm.cards else seat in pack
        return [events.Glanced(seat, in_pack) for seat, in_pack in glances.items()]

    def _shuffled(self, card: Role, purpose: object) -> list[Seat]:
        """The other seats, in an order that stays the same all game."""
        others = [seat for seat in self._farm.seats if seat != self._farm.you]
        return Random(f"{self._salt} {card} {purpose}").sample(others, len(others))
