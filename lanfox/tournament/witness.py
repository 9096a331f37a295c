"""A node's own timing of the others. It takes nobody's word for how long a wait has been."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from lanfox.tournament.club import Club
from lanfox.tournament.facts import Timeout
from lanfox.tournament.hearing import Summons
from lanfox.tournament.ledger import majority_of

BEATS = 6  # signs of life that a node gives in the time allowed for reconnecting
TRAVEL = 2.0  # seconds of each summons that aren't counted: the step has to reach the player, and come back
LAST_WORD = 10.0  # seconds, after a seat has conceded, for its table to finish the game in the usual way
THOUGHT_CLOCKS = 5  # in a league, one question may take this many clocks
RECONNECTS = 3  # a duellist's allowance for all of the steps that ask it nothing
DUEL_CLOCKS, LEAGUE_CLOCKS = 4, 30  # see `_longest`
STEP_TIME = 2 * TRAVEL  # seconds that each step of a duel may take without being counted against anyone


class Witness:
    """For one round."""

    def __init__(self, club: Club, now: float) -> None:
        self._club, self._timing = club, club.ledger.charter.rules.timing
        self._since = self._now = now
        self._used = Counter[tuple[int, bool]]()  # milliseconds of each duellist's: for moves, and otherwise
        self._steps = Counter[int]()  # the furthest that each table has been seen to get
        self._summoned: dict[int, tuple[tuple[int, str], float]] = {}  # each table's step, and since when
        self._conceded: dict[int, float] = {}
        self._heard: Mapping[bytes, float] = {}

    def unheard(self, heard: Mapping[bytes, float], now: float) -> list[int]:
        """The silent voters, if the others are no majority. Then it may be we who are cut off."""
        club, recently = self._club, now - self._timing.reconnect / 2
        voters, signups = club.docket.voters, club.ledger.signups
        silent = [n for n in voters if n != club.me and heard.get(signups[n].key, -1e9) < recently]
        return sorted(silent) if len(voters) - len(silent) < majority_of(voters) else []

    def review(self, heard: Mapping[bytes, float], summonses: Mapping[int, Summons], now: float) -> None:
        """`heard` says when each key last gave a sign of life."""
        club, elapsed, self._now, self._heard = self._club, now - self._now, now, heard
        if self.unheard(heard, now) or elapsed > self._timing.reconnect / 2:
            self._since = now
            self._summoned.clear()
        elif club.votes:
            for claim in list(self._overdue(summonses, elapsed)):
                if club.me not in club.docket.timeouts.get(claim, ()):
                    club.declare(claim)

    def _overdue(self, summonses: Mapping[int, Summons], elapsed: float) -> Iterator[Timeout]:
        club, waited = self._club, self._now - self._since
        for number in club.docket.unrevealed():
            if waited > self._timing.reconnect or number in club.docket.withdrawals:
                yield Timeout(number, False)
        yield from (Timeout(number, False) for number in club.ledger.knocked_out if self._is_silent(number))
        for number in club.ledger.table_of:
            if club.docket.has_conceded(number):
                self._conceded.setdefault(number, self._now)
        no_shows, _ = club.docket.forfeits()
        for table, seats in enumerate(club.ledger.tables):
            if club.decisions[table] is not None:
                continue
            if absent := [n for n in seats if n not in club.docket.seated and n not in no_shows]:
                late = waited > self._timing.pause + self._timing.no_show
                if late and len(seats) == 2:  # nobody wins by waiting who has gone too
                    yield from (Timeout(n, False) for n in seats if n not in absent and self._is_silent(n))
                yield from (Timeout(n, True) for n in absent if late or club.docket.has_conceded(n))
            else:
                summons = summonses.get(table)
                if summons and not any(map(club.docket.may_summon, summons.by)):
                    summons = None
                yield from (Timeout(n, False) for n in self._holding_up(table, seats, summons, elapsed))

    def _holding_up(
        self, table: int, seats: Sequence[int], summons: Summons | None, elapsed: float
    ) -> list[int]:
        """Who keeps the table from going on. While it has a majority of its own, that is its own affair."""
        club, timing = self._club, self._timing
        duel = club.ledger.charter.rules.game == "forest"
        self._steps[table] = max(self._steps[table], summons.awaited.step if summons else 0)
        if self._now - self._since > self._longest(table, duel):
            return list(seats)
        # A flooder may have shown us a move that its opponent refused, and so have ended a summons for good.
        late = [n for n in seats if self._is_silent(n) or (len(seats) == 2 and not club.docket.may_summon(n))]
        if summons is None:
            self._summoned.pop(table, None)
            return late if len(seats) == 2 or len(late) == len(seats) else []
        names = {number: club.ledger.signups[number].name for number in seats}
        awaited = summons.awaited
        step = awaited.step, awaited.doing
        if self._summoned.get(table, (None,))[0] != step:
            self._summoned[table] = step, self._now
        stalled = self._now - self._summoned[table][1] - TRAVEL
        for number in (number for number in seats if names[number] in awaited.seats):
            asked = awaited.prompt is not None
            overdue = stalled > (THOUGHT_CLOCKS * timing.clock if asked else timing.reconnect)
            if duel:
                self._used[number, asked] += round(1000 * max(min(elapsed, stalled), 0))
                allowance = timing.clock if asked else RECONNECTS * timing.reconnect
                overdue |= self._used[number, asked] > 1000 * allowance
            if overdue and number not in late:
                late.append(number)
        late = [number for number in late if names[number] in summons.roster]
        staying = set(summons.roster).difference(awaited.leaving, (names[number] for number in late))
        return late if 2 * len(staying) <= len(summons.roster) else []

    def _longest(self, table: int, duel: bool) -> float:
        """Then all of its seats forfeit. One duellist can't bring that about: its own time ends first."""
        timing = self._timing
        seating = timing.pause + timing.no_show
        if not duel:
            return seating + LEAGUE_CLOCKS * timing.clock
        allowances = DUEL_CLOCKS * timing.clock + 2 * RECONNECTS * timing.reconnect
        return seating + allowances + STEP_TIME * self._steps[table]

    def _is_silent(self, number: int) -> bool:
        club = self._club
        if number in self._conceded:
            return self._now > self._conceded[number] + LAST_WORD
        last = max(self._heard.get(club.ledger.signups[number].key, self._since), self._since)
        # It may have gone just before its next sign was due.
        return number != club.me and self._now > last + self._timing.reconnect * (1 + 1 / BEATS)
