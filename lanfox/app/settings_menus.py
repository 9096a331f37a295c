"""Choosing a game's settings, in a lobby or before practising."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from lanfox.app.guide import GameGuide
from lanfox.app.menus import Menu, NextStep, Option, Question, value_menu
from lanfox.app.words import describe_setting
from lanfox.games.game import Game, Setting, Settings
from lanfox.table.plan import TablePlan, check_plan, for_solo
from lanfox.text import clean, listed

WHO_ELSE = "Who else plays at this laptop? Put commas between the names."


def setting_options(
    game: Game, guide: GameGuide, values: Settings, players: int, change: Callable[[str, str], NextStep]
) -> list[Option]:
    """`change` is given a setting's name and its tidy value."""

    def menu(setting: Setting) -> Menu:
        def set_to(typed: str) -> NextStep:
            return change(setting.name, setting.tidy(typed))

        value, help = values.get(setting.name, setting.default), f"Choose {setting.help}."
        if chooser := guide.choosers.get(setting.name):
            return chooser(value, players, set_to)
        typed = bool(setting.parse)
        return value_menu(
            setting.label, help, value, setting.suggestions, set_to, typed=typed, spell=setting.spell
        )

    return [Option(describe_setting(setting, values), partial(menu, setting)) for setting in game.settings]


def practice_menu(plan: TablePlan, guide: GameGuide, solo: Callable[[TablePlan], NextStep]) -> Menu:
    game, players = plan.game, for_solo(plan).players or 0

    def again(changed: TablePlan) -> Menu:
        return practice_menu(changed, guide, solo)

    def start() -> NextStep:
        check_plan(for_solo(plan))
        return solo(plan)

    def with_company(typed: str) -> Menu:
        changed = replace(
            plan, company=tuple(filter(None, map(clean, re.split("[,，、;]", typed)))), players=None
        )
        check_plan(changed)
        return again(changed)

    def backing_out(option: Option) -> Option:
        def pick() -> NextStep:
            step = option.pick()
            return replace(step, back=again(plan)) if isinstance(step, Menu) else step

        return replace(option, pick=pick)

    sizes = [size for size in game.players if size > len(plan.company)]
    by_size = [Option(f"{size} players", partial(again, replace(plan, players=size))) for size in sizes]
    size_menu = Menu("How many players?", by_size, "Bots take the empty seats.", sizes.index(players))
    company = f"With you: {listed(plan.company)}" if plan.company else "Add people at this laptop"
    options = [
        *[Option(f"Players: {players}", lambda: size_menu)] * (len(sizes) > 1),
        *[Option(company, partial(Question, game.title, WHO_ELSE, with_company))] * game.shared_laptop,
        *setting_options(
            game,
            guide,
            plan.settings,
            players,
            lambda name, to: again(replace(plan, settings={**plan.settings, name: to})),
        ),
    ]
    return Menu(game.title, [Option("Start the game", start), *map(backing_out, options)])
