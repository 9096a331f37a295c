"""The Night, worked out under encryption.

Every living seat makes every pick. Only a role's holder may pick anything but zeros, so the sum over
all seats is the holder's choice, and nobody knows whose it is. A seat is numbered from 1, and 0 is nobody.

Each seat has a hidden *shield*, which is zero if it can be eaten. A *bite* is a row (shield - 1, seat),
so that zeros are a bite that fails. Dawn opens `seat + blinded shield`: the seat, or else noise.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import combinations

from lanfox.dealer import AllOf, Card, Dealer, Hidden, HiddenRow, Holds, Offer, Private, Row
from lanfox.events import Event, Prompt, Seat
from lanfox.games.chicken.events import (
    Cause,
    DawnBroke,
    Glanced,
    Loss,
    NightFell,
    PackDecided,
    SecondMealSpent,
)
from lanfox.games.chicken.options import QUESTION_SECONDS
from lanfox.games.chicken.roles import Role
from lanfox.games.chicken.rules import NOBODY, PASS, after_night, pack_choice, role_of
from lanfox.games.chicken.state import State

LOTS = 2520  # divides evenly among any pack, which has at most ten cards


async def night(dealer: Dealer, state: State) -> State:
    farm, dark = state.farm, _Dark(dealer, state)
    dealer.hush(True)
    dealer.tell(NightFell(farm.night + 1, farm.living))
    pointers = await dealer.den({seat: state.den_keys[seat] for seat in farm.living}, dark.first_prompt())
    wishes = pointers.map(lambda seat, seen: seen.get(seat, PASS))
    tie, turn = divmod(await dealer.roll(LOTS * LOTS), LOTS) if len(farm.pack_values) > 1 else (0, 0)
    victim = pointers.map(lambda seat, seen: pack_choice(seen, farm.living, tie))
    dealer.confide(victim.combine(state.roles(dealer), _pack_decided))
    second = await dark.second_wishes(victim) if farm.has(Role.MOTHER) else None

    traits = await dark.declare_traits()
    shields = await dark.hen_protects(traits, wishes)
    chased = await dark.rooster_chases(wishes)
    glances = await dark.chick_glances(traits, wishes)
    bites = [await dark.pack_bites(shields, victim, turn)]
    meals = await dark.mother_bites(shields, second) if second else {}
    if meals:
        bites.append(_sum(meals)[:2])

    blinded = await dealer.blind([shield + 1 for shield, _ in bites])
    eaten = [noise + seat for noise, (_, seat) in zip(blinded, bites, strict=True)]
    eaten, spotted = await dark.mix(eaten, _sum(glances)[1:])

    causes: list[tuple[Cause, Sequence[Hidden]]] = [
        ("eaten", eaten),
        ("spotted", spotted),
        ("rooster", chased),
    ]
    news = [(cause, value) for cause, values in causes for value in values]
    private = {seat: [*glances.get(seat, ())[:1], *meals.get(seat, ())[2:]] for seat in farm.living}
    opened, shown = await dealer.reveal([value for _, value in news], private)

    named = [(cause, number) for (cause, _), number in zip(news, opened, strict=True)]
    fates = {
        s: tuple(dict.fromkeys(c for c, number in named if number == n)) for s, n in dark.numbers.items()
    }
    losses = {seat: fate for seat, fate in fates.items() if fate}
    appetites = {seat: cards[-1] for seat, cards in shown.items()} if meals else {}
    dealer.tell(DawnBroke(farm.night + 1, tuple(Loss(*loss) for loss in losses.items())))
    if glances:
        dark.tell_chick({seat: cards[0] for seat, cards in shown.items()}, wishes)
    if meals:
        dark.tell_mother(appetites)
    dealer.hush(False)
    return replace(state, farm=after_night(farm, losses), appetites=appetites, next="day")


class _Dark:
    """The parts of one Night. Those of a role that isn't in play cost nothing."""

    def __init__(self, dealer: Dealer, state: State) -> None:
        self.dealer, self.state, self.farm = dealer, state, state.farm
        self.numbers = {seat: place + 1 for place, seat in enumerate(state.farm.living)}

    def first_prompt(self) -> Prompt:
        options, key = (*self.farm.living, NOBODY, PASS), f"night {self.farm.night + 1}"
        seconds = self.state.options.night
        return Prompt("night", "Point at a seat.", options, PASS, seconds, talk=True, secret=True, key=key)

    async def second_wishes(self, victim: Private[str]) -> Private[str]:
        options, key = (*self.farm.living, PASS), f"second {self.farm.night + 1}"
        seconds = self.state.options.night and QUESTION_SECONDS
        text = "The Den Mother may take a second victim. Everyone answers."
        answers = await self.dealer.consult(
            Prompt("second", text, options, PASS, seconds, secret=True, key=key)
        )
        return answers.combine(victim, lambda seat, own, packs: PASS if own == packs else own)

    async def declare_traits(self) -> dict[str, dict[Seat, Hidden]]:
        """Each Night begins from the cards, so nothing else hidden has to outlive it."""
        traits: dict[str, Callable[[Role], bool]] = {
            "safe": lambda role: role.team == "foxes" or role is Role.EGG
        }
        if self.farm.has(Role.HEN):
            traits["fox"] = lambda role: role.team == "foxes"
        if self.farm.has(Role.CHICK):
            traits["pack"] = lambda role: role.in_pack
        kinds: dict[tuple[int, ...], list[int]] = {}
        for value in self.farm.all_but(()):
            kinds.setdefault(tuple(int(has(role_of(value))) for has in traits.values()), []).append(value)
        rows = await self._each_picks(
            lambda seat: [
                Offer({"": row}, Holds(self.state.cards[seat], values)) for row, values in kinds.items()
            ]
        )
        return {name: {seat: row[column] for seat, row in rows.items()} for column, name in enumerate(traits)}

    async def hen_protects(
        self, traits: Mapping[str, Mapping[Seat, Hidden]], wishes: Private[str]
    ) -> Mapping[Seat, Hidden]:
        """Returns the shields."""
        if not self.farm.has(Role.HEN):
            return traits["safe"]
        rows: dict[str, Row] = {
            ward: [traits["fox"][ward], *(int(seat == ward) for seat in self.numbers)]
            for ward in self.numbers
        }
        picked_a_fox, *covered = _sum(await self._holder_picks(Role.HEN, lambda seat: rows, wishes))
        return {
            seat: traits["safe"][seat] + covered[n - 1] + picked_a_fox for seat, n in self.numbers.items()
        }

    async def rooster_chases(self, wishes: Private[str]) -> HiddenRow:
        def others(seat: Seat) -> dict[str, Row]:
            return {other: [number] for other, number in self.numbers.items() if other != seat}

        return _sum(await self._holder_picks(Role.ROOSTER, others, wishes))

    async def chick_glances(
        self, traits: Mapping[str, Mapping[Seat, Hidden]], wishes: Private[str]
    ) -> dict[Seat, HiddenRow]:
        """Each row is (what the seat saw, its own number if it looked)."""

        def views(seat: Seat) -> dict[str, Row]:
            return {other: [in_pack, self.numbers[seat]] for other, in_pack in traits["pack"].items()}

        return await self._holder_picks(Role.CHICK, views, wishes)

    async def pack_bites(self, shields: Mapping[Seat, Hidden], victim: Private[str], turn: int) -> HiddenRow:
        """Every seat aims, and the holder of each pack card drops its aim into that card's box."""
        bites = Offer({NOBODY: [0, 0], **self._bites(shields)})
        aims = await self._each_picks(lambda seat: [bites], victim)
        pack = self.farm.pack_values

        def boxes(seat: Seat) -> list[Offer]:
            card, empty = self.state.cards[seat], [0, 0]
            rows: list[Row] = [
                [*empty * box, *aims[seat], *empty * (len(pack) - box - 1)] for box in range(len(pack))
            ]
            own = [Offer({"": row}, Holds(card, [value])) for row, value in zip(rows, pack, strict=True)]
            return [*own, Offer({"": empty * len(pack)})]

        cells = _sum(await self._each_picks(boxes))
        in_turn = [(box + turn) % len(pack) for box in range(len(pack))]
        return await self._most_common([cells[2 * box : 2 * box + 2] for box in in_turn])

    async def _most_common(self, ballots: Sequence[HiddenRow]) -> HiddenRow:
        """Honest nodes all send the den's result, so these tests show nothing. A modified one has one vote."""
        majority = ballots[1 : len(ballots) // 2 + 1]
        if len(ballots) <= 2 or all(
            await self.dealer.is_zero([each[1] - ballots[0][1] for each in majority])
        ):
            return ballots[0]
        pairs = list(combinations(range(len(ballots)), 2))
        same = await self.dealer.is_zero([ballots[i][1] - ballots[j][1] for i, j in pairs])
        agreeing = [box for pair, equal in zip(pairs, same, strict=True) if equal for box in pair]
        return ballots[max(range(len(ballots)), key=agreeing.count)]

    async def mother_bites(
        self, shields: Mapping[Seat, Hidden], wishes: Private[str]
    ) -> dict[Seat, HiddenRow]:
        """Each row is a bite, and the seat's new appetite."""
        bites: dict[str, Row] = {target: [*bite, 1] for target, bite in self._bites(shields).items()}

        def offers(seat: Seat) -> list[Offer]:
            mother, appetite = self.state.holds(seat, Role.MOTHER), self.state.appetites.get(seat)
            if appetite is None:
                return [Offer({PASS: [0, 0, 0]}), Offer(bites, mother)]
            unchanged = [Offer({PASS: [0, 0, spent]}, Holds(appetite, [spent])) for spent in (0, 1)]
            return [*unchanged, Offer(bites, AllOf([mother, Holds(appetite, [0])]))]

        return await self._each_picks(offers, wishes)

    async def mix(self, eaten: list[Hidden], looker: HiddenRow) -> tuple[list[Hidden], list[Hidden]]:
        """Hide which victim is whose, and spot one glance in three."""
        victims: list[Row] = [[each] for each in eaten] if len(eaten) > 1 else []
        chances: list[Row] = [looker, [0], [0]] if looker else []
        if not victims and not chances:
            return eaten, []
        mixed, drawn = await self.dealer.shuffle(victims, chances)
        return [row[0] for row in mixed] or eaten, [row[0] for row in drawn[:1]]

    def tell_chick(self, seen: Mapping[Seat, Card], wishes: Private[str]) -> None:
        looked = wishes.combine(
            self.state.roles(self.dealer), lambda seat, at, role: role is Role.CHICK and at
        )
        faces = self.dealer.read({seat: [card] for seat, card in seen.items()})
        self.dealer.confide(
            looked.combine(
                faces, lambda seat, at, face: Glanced(at, face == (1,)) if at and at in self.numbers else None
            )
        )

    def tell_mother(self, appetites: Mapping[Seat, Card]) -> None:
        before = self.state.appetites
        faces = self.dealer.read(
            {s: [card, before[s]] if before else [card] for s, card in appetites.items()}
        )
        self.dealer.confide(
            faces.map(lambda seat, face: SecondMealSpent() if face in ((1,), (1, 0)) else None)
        )

    def _bites(self, shields: Mapping[Seat, Hidden]) -> dict[str, Row]:
        return {seat: [shields[seat] - 1, number] for seat, number in self.numbers.items()}

    async def _each_picks(
        self, offers: Callable[[Seat], Sequence[Offer]], wishes: Private[str] | None = None
    ) -> dict[Seat, HiddenRow]:
        return await self.dealer.pick({seat: offers(seat) for seat in self.farm.living}, wishes)

    async def _holder_picks(
        self, role: Role, rows: Callable[[Seat], Mapping[str, Row]], wishes: Private[str]
    ) -> dict[Seat, HiddenRow]:
        def offers(seat: Seat) -> list[Offer]:
            own = rows(seat)
            return [
                Offer({PASS: [0] * len(next(iter(own.values())))}),
                Offer(own, self.state.holds(seat, role)),
            ]

        return await self._each_picks(offers, wishes) if self.farm.has(role) else {}


def _sum(picks: Mapping[Seat, HiddenRow]) -> HiddenRow:
    return tuple(sum(column[1:], column[0]) for column in zip(*picks.values(), strict=True))


def _pack_decided(seat: Seat, victim: str, role: Role) -> Event | None:
    return PackDecided(None if victim == NOBODY else victim) if role.in_pack else None
