"""A table to open, checked before any is opened for it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import product

from lanfox.errors import UsageError
from lanfox.games.game import Game
from lanfox.log.charter import MAX_GRACE
from lanfox.text import distinct_names


@dataclass(frozen=True)
class TablePlan:
    """A table to open."""

    game: Game
    settings: Mapping[str, str] = field(default_factory=dict)  # as typed
    players: int | None = None  # start when this many seats are filled
    bots: int = 0
    grace: int = 60
    company: tuple[str, ...] = ()  # other people at this laptop, in a game that allows it


def capacity(game: Game, players: int | None) -> int:
    return players or game.players[-1]


def check_plan(plan: TablePlan) -> None:
    """Raises UsageError unless some table of this plan could start."""
    game = plan.game
    if plan.company and not game.shared_laptop:
        raise UsageError(f"In {game.title} each player has secrets, and needs a laptop of their own.")
    if not 1 <= plan.grace <= MAX_GRACE:
        raise UsageError(f"--grace is a number of seconds from 1 to {MAX_GRACE}.")
    if plan.players is not None and plan.players not in game.players:
        fewest, most = game.players[0], game.players[-1]
        needed = f"{fewest}" if fewest == most else f"{fewest} to {most}"
        raise UsageError(f"{game.title} is for {needed} players, not {plan.players}.")
    room = capacity(game, plan.players) - 1 - len(plan.company)
    if room < 0:
        raise UsageError(f"{1 + len(plan.company)} people are too many for this table.")
    if not 0 <= plan.bots <= room:
        raise UsageError(f"This table has room for {room} {'bot' if room == 1 else 'bots'}, not {plan.bots}.")
    refusal = None
    sizes = [plan.players] if plan.players else game.players
    # A setting may name a player who isn't here yet.
    for size, guest in product(sizes, ["", *game.tidy(plan.settings).values()]):
        try:
            game.prepare(plan.settings, tuple(distinct_names([guest, *[""] * (size - 1)])))
        except UsageError as error:
            refusal = error
        else:
            return
    assert refusal
    raise refusal


def for_solo(plan: TablePlan) -> TablePlan:
    """With bots in all the other seats."""
    people = 1 + len(plan.company)
    players = plan.players
    if players is None:
        # Friends at one laptop want a bot only if they ask for it, or need it.
        players = max(people + plan.bots, plan.game.players[0]) if plan.company else plan.game.usual_players
    return replace(plan, players=players, bots=max(players - people, 0))
