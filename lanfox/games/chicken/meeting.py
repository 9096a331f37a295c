"""The deal, and the Meeting at which the pack learns who is in it."""

from dataclasses import replace

from lanfox.dealer import Dealer, Holds, Offer
from lanfox.games.chicken.events import CardDealt, PackMet, RolesAnnounced
from lanfox.games.chicken.options import Options
from lanfox.games.chicken.rules import Farm, deck_of
from lanfox.games.chicken.setups import roles_that_fit
from lanfox.games.chicken.state import State


async def deal(dealer: Dealer, options: Options) -> State:
    seats = dealer.seats
    roles = roles_that_fit(options.roles, len(seats))
    dealer.tell(RolesAnnounced(roles, options.talk))
    deck = deck_of(roles)
    (pile,) = await dealer.shuffle([[value] for value in deck])
    hands = await dealer.show(dict(zip(seats, pile, strict=True)))
    state = State(options, Farm(seats, deck), {seat: card for seat, (card,) in hands.items()})
    dealer.confide(state.roles(dealer).map(lambda seat, role: CardDealt(role)))
    return await meet(dealer, state)


async def meet(dealer: Dealer, state: State) -> State:
    """Held again after a pack card goes out, so that its holder's key opens nothing more."""
    farm, cards = state.farm, state.cards
    pack = {seat: Holds(cards[seat], farm.pack_values) for seat in farm.living}
    others = {seat: Holds(cards[seat], farm.all_but(farm.pack_values)) for seat in farm.living}
    bit = {seat: 1 << place for place, seat in enumerate(farm.living)}

    bits = await dealer.pick(
        {s: [Offer({"in": [bit[s]]}, pack[s]), Offer({"out": [0]}, others[s])] for s in bit}
    )
    members = sum(row[0] for row in bits.values())
    key = await dealer.noise()
    due = await dealer.pick(
        {s: [Offer({"in": [members, key]}, pack[s]), Offer({"out": [0, 0]})] for s in bit}
    )
    shown = await dealer.show(due)

    rosters = dealer.read({seat: row[:1] for seat, row in shown.items()}, 1 << len(bit))
    packs = rosters.map(lambda _, face: tuple(seat for seat in farm.living if face[0] & bit[seat]))
    dealer.confide(packs.map(lambda _, seats: PackMet(seats)))
    keys = {seat: row[1] for seat, row in shown.items()}
    return replace(state, packs=packs, den_keys=keys, den_pack=farm.pack_values)
