"""The lobby: who is here, the settings, and the host's controls."""

from functools import partial

from lanfox.actions import Action
from lanfox.events import Event
from lanfox.games import GAMES
from lanfox.games.game import Setting
from lanfox.table.actions import AddBot, AddPlayer, ChangeGame, ChangeSetting, Start, TurnAway
from lanfox.table.events import Lobby, Member
from lanfox.text import MAX_LINE, MAX_NAME
from lanfox.ui.kit import cells, theme
from lanfox.ui.kit.canvas import Canvas
from lanfox.ui.kit.view import ChatBox, beside_log
from lanfox.ui.kit.widgets import Field, Hint, MenuItem, MenuList
from lanfox.ui.looks import rules_of, title_of
from lanfox.ui.notices import address_marks, describe_lobby, lobby_news, lobby_state, settings_of, standing
from lanfox.ui.screen.dialogs import PICKING, ChoiceDialog, QuestionDialog, TextDialog
from lanfox.ui.screen.door import MARK, SOMEONE_WAITS, draw_legend, let_in_item
from lanfox.ui.screen.frame import FramedPage, ScreenState

MENU_WIDTH = 27


class LobbyPage(FramedPage):
    def __init__(self, place: ScreenState, lobby: Lobby) -> None:
        super().__init__(place)
        self._lobby = lobby
        self._menu = MenuList()

    def see(self, event: Event) -> None:
        if isinstance(event, Lobby):
            for sentence in lobby_news(self._lobby, event):
                self.place.log.tell(sentence)
            if event.game != self._lobby.game:  # its settings take other lines
                self._menu = MenuList()
            self._lobby = event
        super().see(event)

    def title(self) -> str:
        return f"{title_of(self._lobby.game)} · {self._lobby.table}"

    def corner(self) -> tuple[str, str]:
        return "Lobby", theme.PLAIN

    def chat(self) -> ChatBox:
        return ChatBox(open=False, placeholder="You are watching.") if self.sitting.watcher else ChatBox()

    def rules(self) -> list[str]:
        return rules_of(self._lobby.game)

    def status(self) -> tuple[str, str]:
        if self.sitting.admission:
            return SOMEONE_WAITS, theme.KEY
        return lobby_state(self._lobby), theme.STRONG if self._lobby.not_ready else theme.GOOD

    def draw_area(self, area: Canvas) -> Canvas | None:
        members, items = self._lobby.members + self._lobby.bench, self._items()
        side_rows = len(items) + (0 if self._lobby.hosting else 1 + len(self._lobby.settings))
        top, log = beside_log(area, 3 + min(max(len(members), side_rows + 1, 8), area.height - 7))
        if self._lobby.addresses:
            x = top.put(1, 0, "Friends run ")
            x = top.put(x, 0, "lanfox", theme.KEY)
            x = top.put(x, 0, " and pick this table, or ")
            top.put(x, 0, f"lanfox join {self._lobby.addresses[0]}", theme.KEY)
        self._draw_members(top.part(0, 1, top.width - MENU_WIDTH))
        side = top.part(top.width - MENU_WIDTH, 1).box("Table", theme.FAINT)
        self._menu.draw(side, items)
        if not self._lobby.hosting:
            for y, (name, value) in enumerate(settings_of(self._lobby), len(items) + 1):
                side.put(2, y, cells.fit(f"{name}: {value}", side.width - 2))
        return log

    def _heading(self) -> str:
        lobby, score = self._lobby, self.sitting.score
        parts = [f"Players: {len(lobby.members)}", f"watching: {len(lobby.bench)}" * bool(lobby.bench)]
        games = f"wins in {score.games} {'game' if score.games == 1 else 'games'}" if score else ""
        return " · ".join(filter(None, [*parts, games]))

    def _notes(self, member: Member, *, brief: bool) -> str:
        words = "" if member.bot or brief else member.words
        return " · ".join(filter(None, ["watches" * (member in self._lobby.bench), standing(member), words]))

    def _draw_members(self, frame: Canvas) -> None:
        """A line each with their key's words, or two columns of names when they are too many."""
        members, score = self._lobby.members + self._lobby.bench, self.sitting.score
        wins = {tally.name: tally.won for tally in score.players} if score else {}
        box = frame.box(self._heading(), theme.FAINT)
        crowded = len(members) > box.height
        if marks := address_marks(self._lobby) if crowded else {}:
            draw_legend(frame)
        rows = (len(members) + 1) // 2 if crowded else len(members)
        names = min(max(cells.width(member.name) for member in members), 20 if box.width > 60 else 14)
        for index, member in enumerate(members):
            width = box.width // 2 if crowded else box.width
            line = box.part(index // rows * width, index % rows, width, 1)
            line.put(0, 0, MARK * (member.name in marks), theme.BAD)
            line = line.inset()
            line.put(0, 0, cells.fit_name(member.name, names), theme.KEY if member.you else theme.STRONG)
            rest = line.part(names + 1, 0)
            if score:
                rest = rest.part(
                    rest.put(0, 0, f"{wins.get(member.name, 0):2}", theme.GOOD) + 1 + (not crowded), 0
                )
            notes = self._notes(member, brief=crowded and score is not None)
            rest.put(0, 0, cells.fit(notes, rest.width), theme.FAINT)
            line.on_click(self._open_players)

    def press_area(self, key: str) -> None:
        self._menu.press(key, self._items())

    def area_hints(self) -> list[Hint]:
        return PICKING if self.sitting.watcher else [*PICKING, Hint("Type", "to chat")]

    def _doing(self, label: str, action: Action) -> MenuItem:
        return MenuItem(label, partial(self.sitting.act, action))

    def _items(self) -> list[MenuItem]:
        lobby, game = self._lobby, GAMES.get(self._lobby.game)
        items = []
        if lobby.hosting:
            items += [self._doing("Start the game", Start()), self._doing("Add a bot", AddBot())]
        else:
            items.append(MenuItem("Read the rules", partial(self.press, "f1")))
        if game and game.shared_laptop and not self.sitting.watcher:
            items.append(MenuItem("Add a player here", self._ask_for_player))
        items.append(MenuItem("Players and addresses", self._open_players))
        if game and lobby.hosting:
            for setting in game.settings:
                label = f"{setting.name}: {lobby.settings.get(setting.name, setting.default)}"
                items.append(MenuItem(label, partial(self._open_setting, setting)))
        if lobby.hosting:
            items.append(MenuItem("Play another game", self._open_games))
        items += self.score_items()
        if self._removable():  # last, so that a guest's arrival moves no other line from under the cursor
            items.append(MenuItem("Turn someone away", self._open_turn_away))
        if prompt := self.sitting.admission:
            items.append(let_in_item(self.window, prompt, self.sitting.act))
        return items

    def _removable(self) -> list[str]:
        members = self._lobby.members + self._lobby.bench
        return [m.name for m in members if not m.host and (self._lobby.hosting or (m.you and m.run_by))]

    def _open_games(self) -> None:
        items = [
            MenuItem(game.title, partial(self.sitting.act, ChangeGame(name)), game.blurb)
            for name, game in GAMES.items()
            if name != self._lobby.game
        ]
        text = "If it has too few seats, the others watch, and play next."
        ChoiceDialog(self.window, "Play another game", items, text).open()

    def _open_players(self) -> None:
        TextDialog(self.window, "Players and addresses", describe_lobby(self._lobby)).open()

    def _open_turn_away(self) -> None:
        items = [self._doing(name, TurnAway(name)) for name in self._removable()]
        ChoiceDialog(self.window, "Turn away", items).open()

    def _ask_for_player(self) -> None:
        text = "Who else will play at this laptop?"
        QuestionDialog(
            self.window, "Add a player", text, Field(MAX_NAME), lambda name: self.sitting.act(AddPlayer(name))
        ).open()

    def _open_setting(self, setting: Setting) -> None:
        def change(typed: str) -> None:
            self.sitting.act(ChangeSetting(setting.name, setting.tidy(typed)))

        items = [MenuItem(value, partial(change, value)) for value in setting.suggestions]
        if setting.parse:
            typing = QuestionDialog(self.window, setting.name, setting.help, Field(MAX_LINE), change)
            items.append(MenuItem("Type something else…", typing.open))
        now = self._lobby.settings.get(setting.name, setting.default)
        start = setting.suggestions.index(now) if now in setting.suggestions else len(items) - 1
        ChoiceDialog(self.window, setting.name, items, setting.help, start=start).open()
