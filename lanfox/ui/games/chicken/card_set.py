"""The host's menus for choosing which cards are in the game."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from lanfox.app.menus import Menu, NextStep, Option, Question
from lanfox.errors import UsageError
from lanfox.games.chicken import setups
from lanfox.games.chicken.roles import SPECIAL_ROLES, Role
from lanfox.ui.games.chicken.art import PORTRAITS

MOST_FOXES = 6  # in the menu; more can be typed
_HOW_TO_TYPE = "List the cards, like this: 2 foxes, hen, egg. Everyone else is a Chicken."


def cards_menu(value: str, players: int, set_to: Callable[[str], NextStep]) -> Menu:
    seats = max(players, setups.fewest_players(value))
    dealt = Counter[Role](role for role in setups.roles_for(value, seats) if role is not Role.CHICKEN)
    options = [
        *(Option(name, partial(set_to, name), note) for name, note in setups.PRESETS.items()),
        Option(
            "Choose the cards…", partial(_own_set_menu, dealt, players, set_to), "and read what each one does"
        ),
        Option("Type a list…", partial(Question, "Cards", _HOW_TO_TYPE, set_to)),
    ]
    start = [*setups.PRESETS, value].index(value)
    return Menu("Cards", options, "Choose which cards are in the game.", start)


def _own_set_menu(
    cards: Counter[Role], players: int, set_to: Callable[[str], NextStep], start: int = 1
) -> Menu:
    def changed(line: int, role: Role, count: int) -> Menu:
        return _own_set_menu(Counter({**cards, role: count}), players, set_to, line)

    def how_many(line: int) -> Menu:
        counts = [Option(str(n), partial(changed, line, Role.FOX, n)) for n in range(MOST_FOXES + 1)]
        unchanged = changed(line, Role.FOX, cards[Role.FOX])
        return Menu("How many plain Foxes?", counts, start=min(cards[Role.FOX], MOST_FOXES), back=unchanged)

    def card(line: int, role: Role) -> Option:
        count, note = cards[role], f"Team {role.team.title()}. {role.rule}"
        if role is Role.FOX:
            return Option(f"Plain Foxes: {count}", partial(how_many, line), note, PORTRAITS[role])
        label = f"[{'x' if count else ' '}] {role.label}"
        return Option(label, partial(changed, line, role, 1 - count), note, PORTRAITS[role])

    typed = ", ".join(cards.elements())
    options = [card(line, role) for line, role in enumerate((Role.FOX, *SPECIAL_ROLES), 1)]
    done = Option("Use these cards", partial(set_to, typed), "Everyone else is a Chicken.")
    return Menu(
        "Choose the cards", [done, *options], f"Enter changes a card. {_needs(typed, players)}", start
    )


def _needs(typed: str, players: int) -> str:
    try:
        fewest = setups.fewest_players(setups.tidy(typed))
    except UsageError as error:
        return str(error)
    return f"These cards need {fewest} players or more, and you have {players}."
