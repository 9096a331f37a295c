"""The commands that open a table: `solo` and `host`."""

from argparse import ArgumentParser, Namespace
from contextlib import suppress
from dataclasses import replace
from functools import partial

from lanfox.cli.flags import add_game, add_number, add_settings, add_shared
from lanfox.cli.playing import chosen_game, play
from lanfox.errors import UsageError
from lanfox.table import plans
from lanfox.table.ports import TablePlan


def declare_solo(parser: ArgumentParser) -> None:
    add_game(parser)
    add_number(parser, "--players", "N", range(1, 1000), "the number of seats, yours included")
    add_shared(parser)
    add_settings(parser)
    parser.set_defaults(run=solo)


def declare_host(parser: ArgumentParser) -> None:
    add_game(parser)
    add_number(parser, "--players", "N", range(1, 1000), "start once N seats are filled, bots included")
    add_number(parser, "--bots", "K", range(1000), "seat K bots, run by this laptop")
    add_shared(parser)
    add_settings(parser)
    parser.set_defaults(run=host)


def solo(arguments: Namespace) -> None:
    plan = _plan(arguments)
    if not plan.company:
        plan = _with_players(plan, plan.game.usual_players)
    play(arguments, lambda hall: partial(hall.solo, plan))


def host(arguments: Namespace) -> None:
    plan = _plan(arguments, arguments.bots or 0)
    if arguments.auto:  # nobody is there to start the game
        plan = _with_players(plan, 1 + len(plan.company) + plan.bots)
    play(arguments, lambda hall: partial(hall.host, plan))


def _plan(arguments: Namespace, bots: int = 0) -> TablePlan:
    """Checked here, so that a mistake is reported before a screen opens."""
    game, grace = chosen_game(arguments), arguments.grace or TablePlan.grace
    plan = TablePlan(game, arguments.settings, arguments.players, bots, grace, arguments.company)
    plans.check(plan)
    return plan


def _with_players(plan: TablePlan, wish: int) -> TablePlan:
    """Unless it has a number already: the nearest to `wish` that its settings allow."""
    for players in () if plan.players else sorted(plan.game.players, key=lambda number: abs(number - wish)):
        with suppress(UsageError):
            plans.check(sized := replace(plan, players=players))
            return sized
    return plan
