"""What everyone has seen so far, dawn by dawn and vote by vote, and the marks to remember it by."""

from collections import Counter
from collections.abc import Collection, Iterator

from lanfox.events import Seat
from lanfox.text import counted, listed
from lanfox.ui.games.chicken.farm import PublicFarm
from lanfox.ui.games.chicken.truth import with_card

MARKS = ("Fox", "friend")


def went_out(farm: PublicFarm, when: str, but: Collection[Seat] = ()) -> list[str]:
    seats = [seat for seat, since in farm.out_since.items() if since == when and seat not in but]
    return [f"{with_card(farm.cards, seat)} {farm.fate(seat)}." for seat in seats]


def tell_votes(votes: dict[Seat, Seat | None]) -> Iterator[str]:
    for target, count in Counter(filter(None, votes.values())).most_common():
        voters = listed(seat for seat, at in votes.items() if at == target)
        yield f"{counted(count, 'vote')} for {target}, from {voters}."
    if undecided := [seat for seat, at in votes.items() if at is None]:
        yield f"{listed(undecided)} voted for nobody."


def history(farm: PublicFarm) -> Iterator[str]:
    yield from went_out(farm, "The Meeting")
    for number in farm.nights:
        night, day = went_out(farm, f"Night {number}"), went_out(farm, f"Day {number}")
        if number in farm.dawns and not farm.dawns[number].out:
            night.insert(0, "Nobody was eaten.")
        if vote := farm.votes.get(number):
            day = [*tell_votes(vote.votes), *["Nobody was voted out."] * (not vote.chased), *day]
        for heading, lines in ((f"Night {number}", night), (f"Day {number}", day)):
            yield from [heading, *(f"  {line}" for line in lines)] if lines else ()
    if farm.named_cub:
        yield f"{farm.named_cub} is the Fox Cub."
