"""The Night, worked out under encryption: first the players choose, then their nodes pick.

Dawn opens `seat + blinded shield` for each bite, which is the seat if it can be eaten, and else noise.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import get_args

from lanfox.dealer import CardRow, Dealer, Hidden, HiddenRow, LeftWhileOpening, Row, SeatsLeft
from lanfox.events import Prompt, Seat
from lanfox.games.chicken import coop, pack
from lanfox.games.chicken.aims import fill_boxes, take_aim
from lanfox.games.chicken.dark import Dark, summed
from lanfox.games.chicken.events import Cause, DawnBroke, Loss, NightFell
from lanfox.games.chicken.roles import Role
from lanfox.games.chicken.rules import NOBODY, PASS, after_night
from lanfox.games.chicken.state import State


async def night(dealer: Dealer, state: State) -> State:
    farm, dark = state.farm, Dark(dealer, state)
    dealer.hush(True)  # until the Day: a late whisper stays unsaid, and so do a victim's last words
    dealer.tell(NightFell(dark.night, farm.living))
    pointers = await dealer.den({seat: state.den_keys[seat] for seat in farm.living}, _prompt(dark))
    wishes = pointers.map(lambda seat, seen: seen.get(seat, PASS))
    victim, first_box = await pack.pack_decides(dark, pointers)
    second = await pack.mother_decides(dark, victim) if farm.has(Role.MOTHER) else None

    traits = await coop.declare_traits(dark)
    shields = await coop.hen_protects(dark, traits, wishes)
    targets = wishes.combine(victim, lambda _, *both: both).combine(
        state.roles(dealer), partial(_target, dealer.protocol)
    )
    boxes = await fill_boxes(dark, await take_aim(dark, shields, traits, targets), targets)
    bites = [await pack.pack_bites(dark, boxes.ballots, first_box)]
    meals = await pack.mother_bites(dark, shields, second) if second else {}
    if meals:
        bites.append(summed(meals)[:2])

    blinded = await dealer.blind([shield + 1 for shield, _ in bites])
    bitten = [noise + seat for noise, (_, seat) in zip(blinded, bites, strict=True)]
    eaten, spotted = await _mix(dealer, bitten, boxes.looker)
    secrets = {seat: [*boxes.sights.get(seat, ()), *meals.get(seat, ())[2:]] for seat in farm.living}
    # A team with a leaver gets the worst of the Night that is played again, and no second chance.
    fates: dict[Cause, Sequence[Hidden]] = {
        "eaten": () if farm.has_missed("foxes") else eaten,
        "spotted": boxes.looker if farm.has_missed("chickens") else spotted,
    }
    worst: tuple[Cause, ...] = ("rooster",) if state.glimpsed is None else state.glimpsed
    try:
        if dealer.protocol == 1:
            fates["rooster"] = boxes.chased
        elif boxes.chased and state.chased is None:
            state = replace(state, chased=await _open_chase(dark, boxes.chased), glimpsed=())
        worst = ("eaten",)
        losses, shown = await _dawn(dark, fates, state.chased or (), secrets)
    except LeftWhileOpening:
        return replace(state, glimpsed=worst)
    except SeatsLeft:
        return state

    appetites = {seat: shown[seat][-1] for seat in meals}
    if boxes.sights:
        coop.tell_chick(dark, {seat: shown[seat][0] for seat in boxes.sights}, wishes)
    if meals:
        pack.tell_mother(dark, appetites)
    farm = after_night(farm, losses)
    return replace(state, farm=farm, appetites=appetites, next="day", chased=None, glimpsed=None)


def _prompt(dark: Dark) -> Prompt:
    options, seconds, key = (*dark.farm.living, NOBODY, PASS), dark.state.options.night, f"night {dark.night}"
    return Prompt(
        "night",
        "Pick a player. Your card says what your pick does.",
        options,
        PASS,
        seconds,
        talk=True,
        secret=True,
        key=key,
    )


def _target(protocol: int, seat: Seat, choices: tuple[str, ...], role: Role) -> str:
    """A hunch is an aim that goes into no box. So it does nothing, and is disclosed with the rest."""
    pointer, victim = choices
    is_own = role in (Role.ROOSTER, Role.CHICK) or (role.has_hunches and protocol > 1)
    return pointer if is_own else victim  # outside the pack that is nobody


async def _mix(dealer: Dealer, bitten: list[Hidden], looker: HiddenRow) -> tuple[list[Hidden], list[Hidden]]:
    """Hide which victim is whose, and spot one glance in three."""
    victims: list[Row] = [[each] for each in bitten] if len(bitten) > 1 else []
    chances: list[Row] = [looker, [0], [0]] if looker else []
    if not victims and not chances:
        return bitten, []
    mixed, drawn = await dealer.shuffle(victims, chances)
    return [row[0] for row in mixed] or bitten, [row[0] for row in drawn[:1]]


async def _open_chase(dark: Dark, chased: HiddenRow) -> tuple[Seat, ...]:
    """Before the dawn, or a Rooster who read that he was eaten could take his chase back by leaving."""
    numbers = await dark.dealer.open(chased)
    return tuple(seat for seat, number in dark.numbers.items() if number in numbers)


async def _dawn(
    dark: Dark,
    fates: Mapping[Cause, Sequence[Hidden]],
    chased: Sequence[Seat],
    secrets: Mapping[Seat, Sequence[Hidden]],
) -> tuple[dict[Seat, tuple[Cause, ...]], dict[Seat, CardRow]]:
    """One step opens all that is left, so that it either stands whole or tells nothing."""
    news = [(cause, value) for cause, values in fates.items() for value in values]
    opened, shown = await dark.dealer.reveal([value for _, value in news], secrets)
    named = {(cause, number) for (cause, _), number in zip(news, opened, strict=True)}
    named |= {("rooster", dark.numbers.get(seat)) for seat in chased}
    losses = {
        seat: causes
        for seat, number in dark.numbers.items()
        if (causes := tuple(cause for cause in get_args(Cause) if (cause, number) in named))
    }
    dark.dealer.tell(DawnBroke(dark.night, tuple(Loss(*loss) for loss in losses.items())))
    return losses, shown
