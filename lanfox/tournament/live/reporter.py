"""Tells the face and passers-by how the tournament stands."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from lanfox.events import Event, Said
from lanfox.rates import TokenBucket
from lanfox.table.chat import LINES_PER_SECOND
from lanfox.table.events import Reach
from lanfox.table.feed import Feed
from lanfox.table.frames import MAX_LINES, AddressGroups, ChatLine, TableInfo
from lanfox.table.roll import MAX_SHOWN_ADDRESSES
from lanfox.tasks import now
from lanfox.text import MAX_NAME, clean
from lanfox.tournament.consensus.charter import Signup, TournamentCharter, entries_of
from lanfox.tournament.consensus.proposals import why_unsound
from lanfox.tournament.consensus.replica import Replica
from lanfox.tournament.events import Holdup, Holdups, Pending, Scoreboard, TournamentLobby, TournamentStarted
from lanfox.tournament.live.frames import EntryRoll
from lanfox.tournament.scoring.results import MAX_ENTRANTS
from lanfox.tournament.web import Web


class TournamentFeed(Feed):
    """A table knows only its own players, and would take a silent opponent for a lost network."""

    def __init__(self, web: Web) -> None:
        super().__init__()
        self._web = web

    def update(self, state: Event) -> None:
        super().update(
            replace(state, cut_off=False) if isinstance(state, Reach) and self._web.neighbours else state
        )


class StatusReporter:
    def __init__(self, web: Web, feed: Feed) -> None:
        self._web, self._feed = web, feed
        self._lobby: object = None
        self._together: AddressGroups = ()
        self._scores: object = None
        self._entrants = 0
        self._lines: dict[bytes, tuple[tuple[ChatLine, ...], TokenBucket]] = {}

    def tell_lobby(self, roll: EntryRoll) -> None:
        web, charter, rules = self._web, roll.charter, roll.charter.rules
        endpoints = [
            endpoint for key in (charter.keys[0], web.key) for endpoint in web.register[key].endpoints[:2]
        ]
        if self._lobby != (roll, endpoints):
            self._lobby, self._together = (roll, endpoints), roll.together
            self._show_poster(charter, len(charter.signups), roll.players or MAX_ENTRANTS, closed=False)
            lobby = TournamentLobby(
                title=charter.title,
                plan=rules.plan,
                settings=dict(rules.settings),
                timing=rules.timing,
                entries=entries_of(charter.signups, web.key, roll.together),
                addresses=tuple(dict.fromkeys(str(endpoint.address) for endpoint in endpoints))[
                    :MAX_SHOWN_ADDRESSES
                ],
                hosting=charter.keys[0] == web.key,
                players=roll.players,
                not_ready=why_unsound(charter),
            )
            self._feed.update(lobby)

    def tell_scores(self, replica: Replica) -> None:
        ledger, rules = replica.ledger, replica.ledger.charter.rules
        if self._entrants != len(ledger.signups):
            self._entrants, you = (
                len(ledger.signups),
                None if replica.me is None else ledger.names[replica.me],
            )
            terms = rules.plan, dict(rules.settings), rules.timing
            entries = entries_of(ledger.signups, self._web.key, self._together)
            self._feed.emit(TournamentStarted(ledger.charter.title, *terms, entries, you))
        if self._scores != (scores := (ledger.round, replica.decisions, len(replica.facts.withdrawals))):
            self._scores = scores
            self._show_poster(
                ledger.charter, self._entrants, MAX_ENTRANTS, closed=not ledger.takes_applications
            )
            if ledger.round:
                self._feed.update(Scoreboard(replica.history))

    def tell_holdups(self, replica: Replica, overdue: Collection[int]) -> None:
        facts, names, holdups = replica.facts, replica.ledger.names, []
        no_shows, _ = facts.forfeits()
        for table, seats in enumerate(replica.ledger.tables, 1):
            if replica.decisions[table - 1]:
                continue
            going = [names[n] for n in seats if n in overdue or n in no_shows or facts.has_conceded(n)]
            unseated = [names[n] for n in seats if n not in facts.seated and names[n] not in going]
            silent = [names[n] for n in seats if n in replica.away]
            # A table goes on without fewer than half of its seats.
            if 2 * len(going) >= len(seats):
                holdups.append(Holdup(table, "forfeit", tuple(going)))
            elif unseated:
                holdups.append(Holdup(table, "seating", tuple(unseated)))
            elif 2 * len(silent) >= len(seats):
                holdups.append(Holdup(table, "silence", tuple(silent)))
        if replica.ledger.round:
            self._feed.update(Holdups(tuple(holdups)))

    def tell_pending(self, replica: Replica, unheard: list[int], unseated: list[int]) -> None:
        ledger, facts = replica.ledger, replica.facts

        def named(numbers: Iterable[int]) -> tuple[str, ...]:
            return tuple(ledger.signups[number].name for number in sorted(numbers))

        playing = [
            n for seats, done in zip(ledger.tables, replica.decisions, strict=True) if not done for n in seats
        ]
        if unheard:
            pending = Pending("majority", named(unheard))
        elif replica.me is None:
            pending = Pending("admission", ())
        elif not ledger.round:
            pending = Pending("seeding", named(facts.unrevealed()))
        elif unseated:
            pending = Pending("seating", named(unseated))
        else:
            pending = Pending("games", named(playing)) if playing else Pending("seal", ())
        self._feed.update(pending)

    def tell_chat(self, signups: Iterable[Signup], *, shown: bool = True) -> None:
        """Unless `shown`, what is new is passed over."""
        for signup in signups:
            if lines := self._web.register[signup.key].lines:
                old, bucket = self._lines.get(signup.key) or (
                    (),
                    TokenBucket(2 * LINES_PER_SECOND, MAX_LINES),
                )
                self._lines[signup.key] = lines, bucket
                for text in [clean(line.text) for line in lines if shown and line not in old]:
                    if text and bucket.spend(now()):
                        self._feed.emit(Said(signup.name, text))

    def _show_poster(self, charter: TournamentCharter, entered: int, capacity: int, *, closed: bool) -> None:
        host, game = charter.signups[0], charter.rules.game[:MAX_NAME]
        self._web.info = TableInfo(0, game, host.name, host.key, entered, capacity, closed, tournament=True)
