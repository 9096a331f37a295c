"""The true story and the ghosts' guesses, in words. Every laptop words one game alike."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count, groupby
from zlib import crc32

from lanfox.events import DisclosuresChecked, Seat
from lanfox.games.chicken.events import Guess, GuessesOpened
from lanfox.games.chicken.roles import Role
from lanfox.games.chicken.truth import Bite, Deed, Hunches, TrueNight
from lanfox.text import listed
from lanfox.ui.games.chicken.farm import fate_of

GAP = "Missing:"

_HUNTS = (
    "The Foxes ({who}) crept up on {at}",
    "The Foxes ({who}) wanted to eat {at}",
    "The Foxes ({who}) tiptoed over to {at}",
    "The Foxes ({who}) agreed that {at} looked tasty",
)
_LONE_HUNTS = (
    "{who}, hunting alone, crept up on {at}",
    "{who}, the only Fox, thought that {at} looked tasty",
    "{who} tiptoed over to {at}, very hungry",
)
_SECONDS = (
    "The Den Mother, {who}, went back for {at}",
    "The Den Mother, {who}, wanted to eat {at} too",
)
ENDS = {
    "eaten": ("and ate well.", "and left only feathers.", "and had a big dinner."),
    "guarded": (
        "but the Hen was in the way. Saved!",
        "but the Hen fought back. Saved!",
        "but found the Hen sitting there. Saved!",
    ),
    "hen_picked_fox": (
        "but the Hen was sitting on a Fox. Saved!",
        "but the Hen had a Fox under her wing. Saved!",
    ),
    "egg": ("but couldn't crack the Egg.", "but only broke a tooth on the Egg."),
    "fox": ("but Foxes don't eat Foxes.", "but found another Fox under the feathers."),
    "unknown": ("but went home hungry.", "but got nothing."),
}
_FASTS = ("The Foxes picked nobody.", "The Foxes stayed in bed, and picked nobody.")
_WARDS = (
    "The Mother Hen, {who}, kept {at} safe.",
    "The Mother Hen, {who}, spread a wing over {at}.",
    "The Mother Hen, {who}, sat up all Night with {at}.",
)
_OWN_WARDS = ("The Mother Hen, {who}, kept herself safe.", "The Mother Hen, {who}, looked after herself.")
_CHASES = ("The Rooster, {who}, flew at {at}.", "The Rooster, {who}, ran after {at}.")
_PEEKS = (
    "The Little Chick, {who}, peeked at {at}",
    "The Little Chick, {who}, opened one eye and peeked at {at}",
    "The Little Chick, {who}, peeked through the straw at {at}",
)
_UNHARMED = ("Everyone was still there at dawn.", "By morning nobody was missing.")


def with_card(cards: Mapping[Seat, Role | None], seat: Seat) -> str:
    role = cards.get(seat)
    return f"{seat} ({role.label if role else 'card not shown'})"


class Chronicler:
    def __init__(self, cards: Mapping[Seat, Role | None]) -> None:
        self._cards = cards
        self._shift = crc32(repr(sorted(cards.items())).encode())

    def night(self, night: TrueNight) -> list[str]:
        return list(self._sentences(night))

    def _sentences(self, night: TrueNight) -> Iterator[str]:
        turns = count(self._shift + night.night)

        def word(wordings: Sequence[str], who: str = "", at: str = "") -> str:
            return wordings[next(turns) % len(wordings)].format(who=who, at=at)

        def deed(wordings: Sequence[str], done: Deed) -> str:
            return word(wordings, done.seat, "herself" if done.at == done.seat else done.at)

        def bite(wordings: Sequence[str], tried: Bite) -> str:
            return f"{word(wordings, listed(tried.seats), tried.at)}, {word(ENDS[tried.fate])}"

        if night.hen:
            yield deed(_OWN_WARDS if night.hen.at == night.hen.seat else _WARDS, night.hen)
        yield from (
            bite(_HUNTS if tried.seats[1:] or night.pack[1:] or night.gaps else _LONE_HUNTS, tried)
            for tried in night.pack
        )
        if not night.pack and not any(self._in_pack(seat) is not False for seat in night.gaps):
            yield word(_FASTS)
        if night.second:
            yield bite(_SECONDS, night.second)
        if night.rooster:
            yield deed(_CHASES, night.rooster)
        if night.chick:
            fox = "a Fox Suit" if self._cards.get(night.chick.at) is Role.SUIT else "a Fox"
            sights = {True: f", and saw {fox}.", False: ", and saw only feathers.", None: "."}
            yield deed(_PEEKS, night.chick) + sights[self._in_pack(night.chick.at)]
        if night.gaps:
            silent = listed(with_card(self._cards, seat) for seat in night.gaps)
            yield f"{GAP} we don't know what {silent} did."
        for loss in night.out:
            yield f"{with_card(self._cards, loss.seat)} was {fate_of(loss)}."
        if not night.out:
            yield word(_UNHARMED)

    def _in_pack(self, seat: Seat) -> bool | None:
        role = self._cards.get(seat)
        return role.in_pack if role else None


def tell_gaps(checked: DisclosuresChecked) -> Iterator[str]:
    if checked.missing:
        yield f"{GAP} the Night picks of {listed(checked.missing)} never came."
    if checked.false:
        yield f"{GAP} the Night picks sent by {listed(checked.false)} were false, so they are left out."


def tell_hunches(hunches: Sequence[Hunches]) -> Iterator[str]:
    """Players with the same score share a sentence."""
    for (right, made), alike in groupby(hunches, lambda each: (each.right, len(each.named))):
        names = listed(each.seat for each in alike)
        yield f"{names}: {right} of {made} {'hunch' if made == 1 else 'hunches'} right."
    if best := [each.seat for each in hunches if 0 < each.right == hunches[0].right]:
        yield f"{listed(best)} {'were' if best[1:] else 'was'} best at finding Foxes!"


def tell_guesses(opened: GuessesOpened) -> Iterator[str]:
    yield from map(_guess, opened.guesses)
    if len(opened.best) == 1:
        yield f"The best guess came from {opened.best[0]}!"
    elif opened.best:
        yield f"The best guesses came from {listed(opened.best)}!"
    elif any(guess.named for guess in opened.guesses):
        yield "No ghost found a Fox."


def _guess(guess: Guess) -> str:
    if guess.fate == "unopened":
        return f"{guess.seat} made a guess, but left before showing it."
    if not guess.named:
        return f"{guess.seat} guessed too late."
    named = listed(f"{seat} ({'right' if seat in guess.right else 'wrong'})" for seat in guess.named)
    return f"{guess.seat} guessed {named}."
