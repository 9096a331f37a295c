"""What every face keeps track of in a tournament, and the news in each event."""

from time import monotonic

from lanfox.events import Event, Prompt, Result, Started
from lanfox.games import GAMES
from lanfox.table.events import PromptClosed
from lanfox.text import listed
from lanfox.tournament.events import (
    EntrantInfo,
    Holdup,
    Holdups,
    MatchClocks,
    Pending,
    RoundPaired,
    Scoreboard,
    TournamentLobby,
    TournamentResult,
    TournamentStarted,
)
from lanfox.tournament.scoring.formats import round_count
from lanfox.tournament.scoring.results import Entrant, History, StandingRow, is_duel
from lanfox.tournament.scoring.standings import standings
from lanfox.ui.notices import address_news
from lanfox.ui.sitting import ADMIT
from lanfox.ui.tournament import words

LOW_CLOCK = 60  # seconds

_LAPSES = {"forfeit": "forfeits", "no-show": "is a no-show", "out of time": "loses on time"}
_PENDING = {
    "seeding": "Drawing the seeding{}.",
    "admission": "You have asked to enter from round 2. The others answer after their games.",
    "seating": "Sitting down{}.",
    "seal": "Signing off the round{}.",
}


class TournamentState:
    def __init__(self) -> None:
        self.terms: TournamentLobby | TournamentStarted | None = None
        self.history: History | None = None
        self.rows: tuple[StandingRow, ...] = ()
        self.paired: RoundPaired | None = None
        self.result: TournamentResult | None = None
        self.admissions: dict[int, Prompt] = {}  # those still open
        self.holdups: dict[int, Holdup] = {}  # by table
        self.playing = False
        self._pending: Pending | None = None
        self._seated_at: float | None = None
        self._clocks: tuple[MatchClocks, float] | None = None

    def concerns(self, event: Event) -> bool:
        """Whether it is the tournament's, rather than a game's. Ask before `see`."""
        if isinstance(event, Prompt | PromptClosed):
            return event.kind == ADMIT if isinstance(event, Prompt) else event.id in self.admissions
        return type(event).__module__ == Scoreboard.__module__

    def see(self, event: Event) -> list[str]:
        """Returns the news."""
        match event:
            case TournamentLobby() | TournamentStarted():
                before, self.terms = self.terms, event
                return _entry_news(before, event)
            case Scoreboard(history):
                return self._rank(history)
            case RoundPaired():
                self.paired, self._clocks = event, None
                self._seated_at = monotonic() + event.seconds if event.table else None
                return [f"{self.stage()}. {self.placement() or 'You have no game.'}"] if self.you else []
            case Holdups(tables):
                self.holdups = {holdup.table: holdup for holdup in tables}
            case Pending():
                self._pending = event
            case MatchClocks():
                self._clocks = event, monotonic()
            case Started() | Result():
                self.playing, self._seated_at = isinstance(event, Started), None
            case Prompt() if event.kind == ADMIT:
                self.admissions[event.id] = event
            case PromptClosed():
                self.admissions.pop(event.id, None)
            case TournamentResult():
                self.result, self.rows, self.playing, self._seated_at = event, event.standings, False, None
                return [self.status()]
        return []

    def _rank(self, history: History) -> list[str]:
        before = {row.name: row for row in self.rows}
        self.history, self.rows = history, standings(history)
        news = []
        for row in (row for row in self.rows if row.name in before):
            was = before[row.name]
            last = row.rounds[-1] if row.rounds and row.rounds != was.rounds else None
            # The shell itself tells those at that table.
            if last and last.fate in _LAPSES and self.you not in (row.name, *last.others):
                news.append(f"{row.name} {_LAPSES[last.fate]}.")
            if row.status not in ("in", was.status):
                news.append(f"{row.name} {'has' if row.status == 'withdrawn' else 'is'} {row.status}.")
        return news

    @property
    def entries(self) -> tuple[EntrantInfo, ...]:
        return self.terms.entries if self.terms else ()

    @property
    def you(self) -> Entrant | None:
        return self.terms.you if isinstance(self.terms, TournamentStarted) else None

    @property
    def yours(self) -> StandingRow | None:
        return next((row for row in self.rows if row.name == self.you), None)

    @property
    def bots(self) -> set[Entrant]:
        return {entry.name for entry in self.entries if entry.auto}

    def stage(self) -> str:
        if self.result:
            return "Final standings"
        if self.history and self.history.rounds:
            return f"Round {len(self.history.rounds)} of {round_count(self.history)}"
        return f"Round {self.paired.round} of {self.paired.rounds}" if self.paired else "Starting"

    def placement(self) -> str:
        if not self.paired or not self.terms:
            return ""
        pairing, table = self.paired.pairing, self.paired.table
        if table:
            others = words.few([name for name in pairing.tables[table - 1] if name != self.you])
            return f"Table {table}: you play {'' if is_duel(self.terms.plan.game) else 'with '}{others}."
        if self.you in pairing.byes:
            return "You have a bye, which scores 1."
        return "Your opponent has gone, so you score 1." if self.you in pairing.walkovers else ""

    def seated_in(self) -> float | None:
        """Seconds of the pause before this entrant's game, while it lasts."""
        left = self._seated_at and self._seated_at - monotonic()
        return left if left and left > 0 else None

    def end_pause(self) -> None:
        self._seated_at = None

    def clocks(self) -> list[tuple[Entrant, float, bool]]:
        """Each player's seconds, and whether they are running out."""
        if not self._clocks:
            return []
        told, gone = self._clocks[0], (monotonic() - self._clocks[1]) * self.playing
        running = told.running if self.playing else ()
        return [
            (name, left - gone * (name in running), name in running) for name, left in told.seconds.items()
        ]

    def hurried(self) -> bool:
        return any(name == self.you and runs and left <= LOW_CLOCK for name, left, runs in self.clocks())

    def warning(self) -> str:
        """For someone who is about to leave."""
        terms = self.terms
        if isinstance(terms, TournamentLobby):
            return "You are the host, so entry closes for everyone." * (
                terms.hosting and len(terms.entries) > 1
            )
        if not terms or (self.yours and self.yours.status != "in"):
            return ""
        if self.playing:
            return f"If you are away for over {words.duration(terms.timing.reconnect)}, you lose this game."
        return (
            f"If you are away for the first {words.duration(terms.timing.no_show)} of a round, you lose it."
        )

    def status(self) -> str:
        if self.result:
            mine = self.yours
            place = f" You came {words.ordinal(mine.rank)}." if mine and mine.rank > 1 else ""
            return words.champions(self.rows) + place
        if isinstance(self.terms, TournamentLobby):
            return _lobby_state(self.terms)
        if seconds := self.seated_in():
            return f"In {words.on_clock(seconds)}, {self.placement().replace('Table', 'table', 1)}"
        doing, names = (self._pending.doing, self._pending.names) if self._pending else ("games", ())
        if doing == "majority":
            return f"Too few laptops are in reach to go on. Waiting for {words.few(names)}."
        if doing != "games":
            return _PENDING[doing].format(f": waiting for {words.few(names)}" if names else "")
        if self.yours and self.yours.rounds and self.yours.rounds[-1].fate == "playing":
            return self.placement()
        tables = sorted({row.rounds[-1].table or 0 for row in self.rows if _is_playing(row)})
        still = f"Waiting for table{'s' * (len(tables) > 1)} {words.few([str(number) for number in tables])}."
        rest = self.placement() if self.paired and not self.paired.table else ""
        if self.yours and self.yours.status != "in":
            rest = f"You are {self.yours.status}, and may stay or leave."
        return f"{rest} {still if tables else 'Getting the next round ready.'}".strip()


def _is_playing(row: StandingRow) -> bool:
    return bool(row.rounds) and row.rounds[-1].fate == "playing"


def _lobby_state(lobby: TournamentLobby) -> str:
    count = len(lobby.entries)
    if lobby.players and count < lobby.players:
        return f"It starts when {lobby.players} have entered: {count} so far."
    if (missing := GAMES[lobby.plan.game].players[0] - count) > 0:
        return f"Waiting for at least {words.counted(missing, 'more entrant')}."
    waiting = (
        "Start when everyone is here." if lobby.hosting else f"Waiting for {lobby.entries[0].name} to start."
    )
    return lobby.not_ready or waiting


def _entry_news(
    before: TournamentLobby | TournamentStarted | None, after: TournamentLobby | TournamentStarted
) -> list[str]:
    if isinstance(after, TournamentStarted) and not isinstance(before, TournamentStarted):
        return words.everyone(after.entries)
    if before is None:
        return []
    were, are = [entry.name for entry in before.entries], [entry.name for entry in after.entries]
    came, went = [name for name in are if name not in were], [name for name in were if name not in are]
    news = [f"{listed(names)} {did}." for names, did in ((came, "entered"), (went, "left")) if names]
    news += address_news(words.address_marks(after.entries), words.address_marks(before.entries))
    changed = [(name, value) for name, value in after.settings.items() if before.settings.get(name) != value]
    return news + [f"The host set {name} to {value}." for name, value in changed]
