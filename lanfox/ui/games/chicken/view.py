"""Fox & Chicken on the full screen. A secret is drawn only while `_showing`."""

from collections.abc import Mapping
from functools import partial

from lanfox import cells
from lanfox.app.table_state import TableState
from lanfox.events import Event, Prompt, Seat, Started
from lanfox.games.chicken import events
from lanfox.games.chicken.roles import Role
from lanfox.games.chicken.rules import READY
from lanfox.ui.games.chicken.cards import CARD_HEIGHT, draw_roles, draw_secrets
from lanfox.ui.games.chicken.chronicle import Chronicle
from lanfox.ui.games.chicken.farm import PublicFarm
from lanfox.ui.games.chicken.ghost import Ghost
from lanfox.ui.games.chicken.moves import Moves
from lanfox.ui.games.chicken.secrets import ShownSecrets
from lanfox.ui.games.chicken.sky import draw_sky
from lanfox.ui.games.chicken.yard import Yard
from lanfox.ui.kit import theme
from lanfox.ui.kit.canvas import Canvas
from lanfox.ui.kit.view import ChatBox, View, beside_log
from lanfox.ui.kit.widgets import Hint, MenuItem, MenuList, button

YARD_HEIGHT = 10  # the least that holds 20 seats
HOLDS = {events.DawnBroke: 3, events.VotesRevealed: 4, events.CardShown: 3, events.CubNamed: 3}
_TASKS = {
    "meeting": "Read your card with Tab, and say hello. Then pick Ready.",
    "night": "Everyone picks someone, then Ready. Tab tells what your pick does.",
    "second": "Everyone picks again. It counts only for the Den Mother.",
    "day": "Talk, and point at whoever you suspect. Then pick Ready to vote.",
    "cub": 'Did you say "fox" three times today? Only the Cub\'s answer counts.',
    "vote": "Who should be chased out? The votes are revealed together.",
}


class ChickenView(View):
    def __init__(self, started: Started, state: TableState) -> None:
        super().__init__(started, state)
        self._farm = PublicFarm(started)
        self._secrets = ShownSecrets(self._farm)
        self._moves = Moves(self._farm, state)
        self._ghost = Ghost(self._farm)
        self._chronicle = Chronicle(self._farm)
        self._briefing = False  # the roles in play stay up until they have been read
        self._showing = False  # what is behind Tab: the card, then the ghosts, and at last the true story
        self._bluffs: MenuList | None = None

    def see(self, event: Event) -> float:
        phase = self._farm.phase
        self._farm.see(event)
        self._secrets.see(event)
        self._ghost.see(event)
        if isinstance(event, Prompt) and event is self.state.prompt:
            self._moves.begin(event)
        moved_on = self._farm.phase != phase and not self._ghost.has_joined
        if moved_on or isinstance(event, events.RolesAnnounced) or not self._behind_tab():
            self._showing, self._bluffs = False, None
        if self._farm.phase != "meeting":
            self._briefing = self._farm.phase == "deal" and bool(self._farm.roles)
        self._moves.refresh()
        return HOLDS.get(type(event), 0)

    def asks(self, prompt: Prompt) -> bool:
        return True

    def title(self) -> str:
        farm = self._farm
        if farm.phase in ("deal", "meeting", "end"):
            return f"The {farm.phase.title()}"
        return f"{'Night' if farm.phase == 'night' else 'Day'} {farm.number}"

    def draw(self, area: Canvas) -> Canvas | None:
        if self._briefing:
            return area.part(0, draw_roles(area, self._farm.roles))
        roomy = area.height >= 28
        card = self._secrets.card if self._showing and self._has_secrets else None
        top = CARD_HEIGHT if card else 5 if roomy else 3
        if self._showing and self._farm.over:
            game, log = beside_log(area, area.height - 8 * roomy)
            draw_sky(game.part(0, 0, height=top), self._farm)
            self._chronicle.draw(game.part(0, top))
            return log if log.height else None
        yard = max(YARD_HEIGHT, area.height * 3 // 4 - 6) if roomy else YARD_HEIGHT
        game, log = beside_log(area, top + yard + 1)
        if card:
            draw_secrets(game.part(0, 0, height=top), card, self._secrets)
        else:
            draw_sky(game.part(0, 0, height=top), self._farm)
        silent = frozenset(self.state.reach.silent)
        pen = game.part(0, top, height=game.height - top - 1)
        marked = self._moves.guessing.marked if self._moves.question else ()
        Yard(self._farm, self._moves.picker, self._pointers(), self._ready(), silent, marked).draw(pen)
        self._draw_buttons(game.row(-1).inset())
        if self._bluffs:
            self._draw_bluffs(area, self._bluffs)
            return None
        return self._draw_ghosts(area, log) if self._showing and self._ghost.has_joined else log

    def _draw_ghosts(self, area: Canvas, log: Canvas) -> Canvas:
        """In half of the log's place. Returns the other half."""
        if log.left > area.left:
            self._ghost.draw(log.part(0, log.height // 2))
            return log.part(0, 0, height=log.height // 2)
        self._ghost.draw(area.part(log.width // 2, log.top - area.top - 1))  # A ghost has no buttons.
        return log.part(0, 0, log.width // 2)

    def _pointers(self) -> Mapping[Seat, str | None]:
        if self._showing and self._has_secrets and self._farm.phase == "night":
            return self._secrets.knowledge().pointers
        return self._farm.pointers

    def _ready(self) -> frozenset[Seat]:
        waiting = self.state.waiting
        if waiting and waiting.choosing and waiting.seats and self._farm.phase in ("meeting", "day", "vote"):
            return frozenset(self._farm.living) - set(waiting.seats)
        return frozenset()

    def _draw_buttons(self, line: Canvas) -> None:
        picker, x = self._moves.picker, 0
        for option, label in self._moves.buttons().items():
            after = button(line, x, 0, label, option == picker.cursor)
            picker.place(option, line.part(x, 0, after - x))
            x = after + 1
        if self._farm.over and self._behind_tab():
            button(line, x, 0, "The true story", False, partial(self.press, "tab"))
        notes = []
        if picker.cursor in self._farm.seats:
            notes.append(f"▸ {picker.cursor}")  # in full: the yard may have cut it short
        if self._farm.counts_foxes:
            notes.append(f'you said "fox" {self._farm.foxes_said} of 3')
        line.right(0, cells.fit_name("  ".join(notes), line.width - x), theme.STRONG)

    def _draw_bluffs(self, area: Canvas, menu: MenuList) -> None:
        items = self._bluff_items()
        box = area.dialog("Which card should Tab show?", 56, len(items) + 5)
        box.paragraph(
            0, "Any of them will look real. Nothing here marks the one that you hold, so remember it."
        )
        menu.draw(box.part(0, 3), items)

    def _bluff_items(self) -> list[MenuItem]:
        return [MenuItem(role.label, partial(self._bluff, role)) for role in self._secrets.cards_to_show()]

    def _bluff(self, role: Role) -> None:
        self._secrets.card, self._bluffs = role, None

    @property
    def _has_secrets(self) -> bool:
        return self._secrets.card is not None and self._farm.you in self._farm.living and not self._farm.over

    def _behind_tab(self) -> str | None:
        if self._has_secrets:
            return "my card"
        if self._ghost.has_joined:
            return f"ghosts ({self._ghost.unread} new)" if self._ghost.unread else "ghosts"
        return "true story" if self._farm.true_story and self._farm.true_story.nights else None

    def press(self, key: str) -> bool:
        if self._bluffs:
            if key in ("escape", "s-tab"):
                self._bluffs = None
                return True
            return self._bluffs.press(key, self._bluff_items())
        if key == "tab" and self._behind_tab():
            self._showing, self._briefing = not self._showing, False
        elif key == "s-tab" and self._has_secrets:
            self._showing, self._briefing, self._bluffs = False, False, MenuList()
        elif self._showing and self._farm.over:
            self._showing = key != "escape"
            return not self._showing or self._chronicle.press(key)
        elif self._showing and self._ghost.has_joined:
            return self._ghost.scroll(key)
        elif self._briefing:
            self._briefing = key != "enter" or self._farm.phase == "deal"
            return key == "enter"
        else:
            return self._moves.picker.press(key)
        return True

    def hints(self) -> list[Hint]:
        if self._bluffs:
            return [Hint("↑↓", "move"), Hint("Enter", "pick", "enter"), Hint("Shift+Tab", "back", "s-tab")]
        hints, question, cursor = [], self._moves.question, self._moves.picker.cursor
        if self._briefing:
            hints += [Hint("Enter", "go on", "enter")] * (self._farm.phase != "deal")
        elif question and cursor:
            verb = {
                "day": "point",
                "vote": "vote",
                "guess": "mark" if cursor in self._farm.seats else "seal",
            }.get(question.kind, "pick")
            hints += [Hint("Arrows", "move")] * (question.kind != "meeting")
            if cursor != READY or self.state.prompt:
                hints.append(Hint("Enter", "ready" if cursor == READY else verb, "enter"))
        if self._showing and self._farm.over:
            return [Hint("Tab", "the cards", "tab"), Hint("↑↓", "scroll")]
        if behind := self._behind_tab():
            hints.append(Hint("Tab", "hide" if self._showing else behind, "tab"))
        if self._showing and self._ghost.has_joined:
            hints.append(Hint("↑↓", "scroll"))
        if self._has_secrets:
            hints.append(Hint("Shift+Tab", "bluff", "s-tab"))
        return hints

    def status(self) -> str | None:
        farm, prompt = self._farm, self.state.prompt
        if farm.over:
            result = self.state.result
            if not result or not result.winners or not farm.you:
                return None
            fate = "Your team won!" if farm.you in result.winners else "Your team lost."
            untold = self._behind_tab() and not self._showing
            return f"{fate} {'Tab tells what really happened each Night.' if untold else 'Another?'}"
        if prompt and prompt.kind == "guess":
            return self._moves.guessing.task()
        if self._briefing and prompt:
            return "You hold one of these. When nobody is looking, press Tab to see which."
        return _TASKS.get(prompt.kind, prompt.text) if prompt else None

    def only_watching(self) -> bool:
        return self._farm.you not in self._farm.living

    def chat(self) -> ChatBox:
        farm = self._farm
        if farm.over:
            return ChatBox()
        if self._ghost.has_joined:
            listen = "Only ghosts hear you." if self._showing else "Tab shows what they say."
            return ChatBox(f"Type to the other ghosts. {listen}", private=True, masked=not self._showing)
        if farm.you in farm.ghosts:
            return ChatBox("Once your guess is sealed, you can chat with the other ghosts.", open=False)
        if self.only_watching():
            return ChatBox("You are out, and can't write to the living.", open=False)
        if farm.phase != "night":
            return ChatBox()
        if self.state.talk:
            return ChatBox(
                "Type to whisper. Only the pack hears the pack.", private=True, masked=not self._showing
            )
        return ChatBox("The farm is asleep.", open=False, private=True)
