"""The ghosts' guesses: epilogue.md, "In Fox & Chicken"."""

from tests.second_verifier.chicken import Chicken
from tests.second_verifier.chicken_cards import in_pack, on_fox_team, without
from tests.second_verifier.epilogue import Disclosure


def score_guesses(game: Chicken, disclosures: dict[int, Disclosure | None]) -> dict[str, dict]:
    """By the name of each ghost that guessed, what became of its guess."""
    table, names, guesses = game.table, game.table.log.charter.names, {}
    for ghost in sorted(table.ghosts):
        seal, disclosure = table.seals.get(ghost), disclosures.get(ghost)
        answers = disclosure.answers if disclosure else None
        if in_pack(game.could_hold[ghost][0]) or answers == ["pass"]:
            continue
        if seal:
            guesses[names[ghost]] = score(game, seal.at, answers)
        elif answers is not None:
            guesses[names[ghost]] = {"fate": "late"}
    return guesses


def score(game: Chicken, sealed_at: int, answers: list[str] | None) -> dict:
    names = game.table.log.charter.names
    earlier = [shown for shown in game.shown_at if shown.length <= sealed_at]
    suspects = {names[seat] for seat in game.card if all(seat not in s.seats for s in earlier)}
    dealt = {*game.deck, *(value for shown in game.shown_at for value in shown.values)}
    hidden = without(list(dealt), [value for shown in earlier for value in shown.values])
    f = sum(map(on_fox_team, hidden))  # each of the Fox team's cards has a value of its own
    if f == 0:
        return {"fate": "late"}
    if answers is None:
        return {"fate": "unopened"}

    foxes = [seat for seat, values in game.could_hold.items() if all(map(on_fox_team, values))]
    named = [name for name in dict.fromkeys(answers) if name in suspects][:f]
    right = [name for name in named if names.index(name) in foxes + game.named_cub]
    return {"fate": "scored", "named": named, "right": right, "foxes": f}
