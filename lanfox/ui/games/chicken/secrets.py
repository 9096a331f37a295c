"""What one player alone knows, and the lies that they may show instead.

Every card in play has a `Knowledge`. The real card's comes from the private events. Each other card's
is made up from public facts alone, and apart from the rest, so leafing through them all shows neither
which is real nor anything that the real one knows.
"""

from dataclasses import dataclass, field
from random import Random
from secrets import token_hex

from lanfox.events import Event, PointedInDen, Prompt, Seat, Whispered
from lanfox.games.chicken import events
from lanfox.games.chicken.roles import Role
from lanfox.text import listed
from lanfox.ui.games.chicken.farm import PublicFarm

_TONIGHT = {
    Role.HEN: "Tonight, pick the player to protect.",
    Role.ROOSTER: "Tonight, pick a player to chase out. Picking yourself is passing.",
    Role.CHICK: "Tonight, pick a player to glance at, or pass.",
}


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
        match event:
            case events.RolesAnnounced():
                self.card, self._real_card, self._real = None, None, Knowledge()
            case events.CardDealt(role):
                self.card = self._real_card = role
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

    def cards_to_show(self) -> list[Role]:
        return [role for role in Role if role in self._farm.roles]

    def knowledge(self) -> Knowledge:
        if self.card is None or self.card is self._real_card:
            return self._real
        return self._made_up(self.card)

    def notes(self) -> list[str]:
        """What goes beside the card."""
        card, farm, known = self.card, self._farm, self.knowledge()
        if card is None or farm.you in farm.out:
            return []
        notes = []
        if card.in_pack and known.pack:
            mates = [seat for seat in farm.living if seat in known.pack and seat != farm.you]
            notes.append(f"In the pack with you: {listed(mates)}." if mates else "You hunt alone.")
        if card is Role.MOTHER:
            notes.append(f"Your second meal is {'spent' if known.meal_spent else 'still to come'}.")
        if known.glances:
            seen = (f"{glance.seat} is {'IN' if glance.in_pack else 'not in'}" for glance in known.glances)
            notes.append(f"Of the pack, you saw that {listed(seen)} it.")
        if farm.phase == "night":
            notes.append(self._second_task(card, known) if self._second else self._task(card))
        return notes

    def _task(self, card: Role) -> str:
        if card.in_pack:
            return "Tonight, point at the victim. Most pointers decide."
        return _TONIGHT.get(card, "Your pick does nothing, but make one: it hides those that do.")

    def _second_task(self, card: Role, known: Knowledge) -> str:
        victim = (known.decision and known.decision.victim) or "nobody"
        chose = f"The pack chose {victim}. " if card.in_pack else ""
        if card is Role.MOTHER and not known.meal_spent:
            return f"{chose}Pick a second victim, or pass. Picking the pack's is passing."
        return f"{chose}This pick does nothing."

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
