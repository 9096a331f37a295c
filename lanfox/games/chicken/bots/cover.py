"""The card that a bot owns up to.

A Fox draws one by lot from the Chicken team's, so a cornered Fox claims what a cornered Chicken would.
To contest a claim is dearer, since the loser's card shows who lied.
"""

from random import Random

from lanfox.events import Event, Said, Seat
from lanfox.games.chicken import events
from lanfox.games.chicken.bots.notes import Notes, SecretNotes
from lanfox.games.chicken.roles import Role

BOLD = 0.25  # the share of Foxes that tell such a lie before the last stretch


class Cover:
    def __init__(self, notes: Notes, secrets: SecretNotes, random: Random) -> None:
        self._notes, self._secrets, self._random = notes, secrets, random
        self._is_bold = random.random() < BOLD
        self.role = Role.CHICKEN
        self.glances: dict[Seat, bool] = {}  # a Chick's, true or made up

    def see(self, event: Event) -> None:
        match event:
            case events.CardDealt(role):
                cards = [card for card in self._notes.in_play.elements() if card.team == "chickens"]
                card = role if role.team == "chickens" else self._random.choice(cards)
                self.role = Role.CHICKEN if card is Role.SUIT else card  # who may not tell what they know
            case events.Glanced(seat, in_pack):
                self.glances[seat] = in_pack
            case Said() | events.DayBegan() if self._secrets.role.team == "foxes":
                if self._notes.seat in self._notes.claims:
                    self._keep_to_its_story()
                else:
                    self._reconsider()
                if self.role is Role.CHICK and isinstance(event, events.DayBegan):
                    self._make_up_a_glance()

    def _keep_to_its_story(self) -> None:
        """Which a person may have told, before this bot stood in for them."""
        notes = self._notes
        self.role = notes.claims[notes.seat]
        told = {seat: in_pack for (chick, seat), in_pack in notes.reports.items() if chick == notes.seat}
        self.glances = self.glances | told if self.role is Role.CHICK else {}

    def _reconsider(self) -> None:
        notes, pack = self._notes, self._secrets.pack
        taken = {notes.claims.get(member) for member in pack}
        claimed = [role for role in notes.claims.values() if notes.in_play[role] and role not in taken]
        if self._is_last_stretch():
            # The pack can't eat these two, so it has to get them chased.
            hardy = [role for role in (Role.EGG, Role.HEN) if notes.in_play[role] and role not in taken]
            self.role = next(iter([role for role in claimed if role in hardy] or hardy), self.role)
        elif self.role in claimed and not self._is_bold:
            self.role = Role.CHICKEN
        if self.role in taken or not notes.in_play[self.role]:
            self.role = Role.CHICKEN
        if self.role is not Role.CHICK:
            self.glances = {}

    def _is_last_stretch(self) -> bool:
        """One wrong chase and one meal would leave too few Chickens to punish a lie."""
        foxes = sum(count for role, count in self._notes.in_play.items() if role.team == "foxes")
        return len(self._notes.living) - 2 <= 2 * foxes

    def _make_up_a_glance(self) -> None:
        notes, pack = self._notes, self._secrets.pack
        unseen = [seat for seat in notes.others if seat not in self.glances and seat not in pack]
        if unseen and not any(self.glances.get(seat) for seat in notes.living):
            frames = self._is_last_stretch() or self._is_bold * self._random.random() > 0.5
            self.glances[self._random.choice(unseen)] = frames
