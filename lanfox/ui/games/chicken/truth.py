"""The true story and the ghosts' guesses, in words. Every laptop words one game alike."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from zlib import crc32

from lanfox.events import DisclosuresChecked, Seat
from lanfox.games.chicken.events import Guess, GuessesOpened
from lanfox.games.chicken.roles import Role
from lanfox.games.chicken.truth import Bite, Deed, TrueNight
from lanfox.text import listed
from lanfox.ui.games.chicken.farm import fate_of

GAP = "A gap:"

_HUNTS = (
    "The pack ({who}) crept up on {at}",
    "The pack ({who}) had its heart set on {at}",
    "The pack ({who}) tiptoed to the perch of {at}",
    "The pack ({who}) agreed that {at} looked plump",
)
_LONE_HUNTS = (
    "{who}, hunting alone, crept up on {at}",
    "{who}, a pack of one, thought that {at} looked plump",
    "{who} tiptoed from the den to the perch of {at}",
)
_SECONDS = (
    "The Den Mother, {who}, slipped back for {at}",
    "The Den Mother, {who}, fancied {at} for seconds",
)
ENDS = {
    "eaten": ("and ate well.", "and left only feathers.", "and supper was served."),
    "guarded": (
        "but the Hen was in the way. Saved!",
        "but got a faceful of Hen. Saved!",
        "but found the Hen sitting there. Saved!",
    ),
    "hen_picked_fox": (
        "but the Hen was sitting on a Fox. Saved!",
        "but the Hen had a Fox pinned under her wing. Saved!",
    ),
    "egg": ("but couldn't crack the Egg.", "but only chipped a tooth on the Egg."),
    "fox": ("but Foxes don't eat Foxes.", "but found fur under the feathers."),
    "unknown": ("but went home hungry.", "but came away with nothing."),
}
_FASTS = ("The pack wanted nobody.", "The pack stayed in the den, and wanted nobody.")
_WARDS = (
    "The Mother Hen, {who}, guarded {at}.",
    "The Mother Hen, {who}, spread a wing over {at}.",
    "The Mother Hen, {who}, sat up all Night with {at}.",
)
_OWN_WARDS = ("The Mother Hen, {who}, guarded herself.", "The Mother Hen, {who}, saw to her own safety.")
_CHASES = ("The Rooster, {who}, flew at {at}.", "The Rooster, {who}, saw {at} off the farm.")
_GLANCES = (
    "The Little Chick, {who}, peeked at {at}",
    "The Little Chick, {who}, opened one eye at {at}",
    "The Little Chick, {who}, stole a look at {at}",
)
_UNHARMED = ("Everyone saw the dawn.", "By morning nobody was missing.")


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
            sights = {True: ", and saw one of the pack.", False: ", and saw only feathers.", None: "."}
            yield deed(_GLANCES, night.chick) + sights[self._in_pack(night.chick.at)]
        if night.gaps:
            silent = listed(with_card(self._cards, seat) for seat in night.gaps)
            yield f"{GAP} nothing is known from {silent}."
        for loss in night.out:
            yield f"{with_card(self._cards, loss.seat)} was {fate_of(loss)}."
        if not night.out:
            yield word(_UNHARMED)

    def _in_pack(self, seat: Seat) -> bool | None:
        role = self._cards.get(seat)
        return role.in_pack if role else None


def tell_gaps(checked: DisclosuresChecked) -> Iterator[str]:
    if checked.missing:
        yield f"{GAP} no account of the Nights came from {listed(checked.missing)}."
    if checked.false:
        yield f"{GAP} the account from {listed(checked.false)} was false, and is left out."


def tell_guesses(opened: GuessesOpened) -> Iterator[str]:
    yield from map(_guess, opened.guesses)
    if len(opened.best) == 1:
        yield f"The sharpest ghost is {opened.best[0]}!"
    elif opened.best:
        yield f"The sharpest ghosts are {listed(opened.best)}!"
    elif any(guess.named for guess in opened.guesses):
        yield "Not one ghost named a Fox."


def _guess(guess: Guess) -> str:
    if guess.fate == "unopened":
        return f"{guess.seat} sealed a guess, but it wasn't opened."
    if not guess.named:
        return f"{guess.seat} guessed too late."
    named = listed(f"{seat} ({'right' if seat in guess.right else 'wrong'})" for seat in guess.named)
    return f"{guess.seat} named {named}: {len(guess.right)} of {guess.foxes}."
