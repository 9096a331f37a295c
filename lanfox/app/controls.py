"""What a person is offered and asked about the table: stepping out, the votes, and who is missing."""

from functools import partial

from lanfox.app.menus import Menu, Option
from lanfox.app.narrator import Narrator
from lanfox.app.table_state import TABLE_QUESTIONS, TableState
from lanfox.events import Prompt
from lanfox.table.actions import VoteFor
from lanfox.table.events import Motion

STEPPED_OUT = "A bot is playing for you."
_OFFERS: dict[Motion, tuple[str, str]] = {
    "stop_waiting": ("Vote to stop waiting", "for a player who doesn't answer"),
    "abandon": ("Vote to end this game", "and go back to the lobby"),
}
_ANSWERS = {
    "drop": "Go on without them",
    "wait": "Wait for them",
    "close": "End the game, with no winner",
    "here": "Yes, I am here",
    "away": "Go on without me for now",
}


def answer_label(narrator: Narrator | None, prompt: Prompt, option: str) -> str:
    if prompt.kind in TABLE_QUESTIONS:
        return _ANSWERS[option]
    return narrator.label(prompt, option) if narrator else option


def if_unanswered(prompt: Prompt) -> str:
    return f'If you do nothing for {prompt.seconds} seconds, you answer "{_ANSWERS[prompt.default]}".'


def has_controls(state: TableState) -> bool:
    return state.playing and state.seated and not (state.in_tournament or state.in_lesson)


def step_out_options(state: TableState) -> list[Option]:
    step_out = Option("Back in a minute", partial(state.step_out, True), "a bot plays until you press a key")
    return [step_out] * has_controls(state)


def vote_options(state: TableState) -> list[Option]:
    def offer(motion: Motion, label: str, note: str) -> Option:
        if state.own_motion == motion:
            return Option(f"Take back my {label[0].lower()}{label[1:]}", partial(state.act, VoteFor(None)))
        vote = partial(state.act, VoteFor(motion))
        return Option(label, partial(_end_menu, state) if motion == "abandon" else vote, note)

    return [offer(motion, *words) for motion, words in _OFFERS.items()] * has_controls(state)


def _end_menu(state: TableState) -> Menu:
    options = [
        Option("No, keep playing", lambda: None),
        Option("Yes, end it", partial(state.act, VoteFor("abandon"))),
    ]
    return Menu(
        "End this game?", options, "It ends, with no winner, if more than half of the people want that."
    )
