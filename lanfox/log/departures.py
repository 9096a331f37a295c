"""Agreeing on who is gone, and on where in the log they went.

A node's *view* is every departure that it has evidence for. It only grows. While it holds more than
the log does, the node signs no message, only a handover: its view, and the standing of its log. Once
every remaining seat has handed over for one view, the best of their logs gets a `Change`.

Whoever closed a step says so in its handover, so the step stays. Whoever stalls is dropped in turn,
which makes a larger view. Only a majority can drop, and two majorities share a laptop, whose views are
ordered: so two parts of a table never both go on.
"""

from collections import deque
from collections.abc import Iterator

from lanfox.events import Departure
from lanfox.log.chain import BadEntry, Chain, departure_shown_by, needing_grounds
from lanfox.log.records import Change, DropVote, Gone, Grounds, Handover, Signed, Statement

MAX_DROP_VOTES = 40  # of one seat; its oldest give way


class Departures:
    def __init__(self) -> None:
        self._view: set[tuple[int, Departure]] = set()
        self._grounds: dict[tuple[int, Departure], Grounds] = {}
        self._drops: dict[int, list[Signed[Statement]]] = {}
        self._votes: dict[int, deque[Signed[DropVote]]] = {}
        self.handovers: dict[tuple[int, int], Signed[Handover]] = {}  # by seat and size of view

    @property
    def view(self) -> Gone:
        return tuple(sorted(self._view))

    def add_grounds(self, grounds: Grounds) -> bool:
        """Whether it is news. So for the next two."""
        departure = departure_shown_by(grounds)
        self._view.add(departure)
        return self._grounds.setdefault(departure, grounds) is grounds

    def add_vote(self, vote: Signed[DropVote]) -> bool:
        votes = self._votes.setdefault(vote.statement.seat, deque(maxlen=MAX_DROP_VOTES))
        if any(each.statement == vote.statement for each in votes):
            return False
        votes.append(vote)
        return True

    def add_handover(self, handover: Signed[Handover]) -> bool:
        at = handover.statement.seat, len(handover.statement.gone)
        return self.handovers.setdefault(at, handover) is handover

    def recall(self, gone: Gone) -> None:
        """Departures that need no more evidence: our own log, our own handover or the witnesses name them."""
        self._view.update(gone)

    def count_votes(self, chain: Chain) -> list[Signed[Statement]]:
        """Take each drop that a majority has signed into the view. Returns the new evidence."""
        tallies: dict[tuple[bytes, int], dict[int, Signed[Statement]]] = {}
        for votes in self._votes.values():
            for vote in votes:
                tally = tallies.setdefault((vote.statement.head, vote.statement.against), {})
                tally[vote.statement.seat] = vote
        # A handover that drops a seat is a vote too, wherever its log stands.
        handed_over = set()
        for handover in self.handovers.values():
            for seat in [seat for seat, reason in handover.statement.gone if reason == "dropped"]:
                tallies.setdefault((chain.tip.standing.head, seat), {})[handover.statement.seat] = handover
                if handover.statement.seat in chain.tip.roster:
                    handed_over.add(seat)
        news: list[Signed[Statement]] = []
        for (head, seat), tally in tallies.items():
            # Votes lapse once the game moves on, or those who are out could outvote the living.
            # But a node that counted them just in time can't go back, so the others follow it.
            recent = chain.is_recent(head, for_laggard=seat in handed_over)
            roster = chain.by_head[head].roster if recent else ()
            voters = chain.laptops.one_of_each(voter for voter in roster if voter in tally)
            carried = seat in roster and chain.laptops.is_majority(voters, roster)
            if carried and (seat, "dropped") not in self._view:
                self._view.add((seat, "dropped"))
                self._drops[seat] = [tally[voter] for voter in voters]
                news += self._drops[seat]
        return news

    def for_view(self, chain: Chain) -> dict[int, Signed[Handover]]:
        """The handovers for our view, of seats that aren't in it."""
        view, gone = self.view, chain.seats_of(self._view)
        return {
            seat: handover
            for (seat, _), handover in sorted(self.handovers.items())
            if handover.statement.gone == view and seat not in gone
        }

    def change(self, chain: Chain) -> Change | None:
        """The entry that ends the handover, if the log that it follows is ours, or part of ours."""
        view, handovers = self.view, self.for_view(chain)
        for standing in sorted({each.statement.standing for each in handovers.values()}, reverse=True):
            if (base := chain.by_head.get(standing.head)) is None:
                continue
            signed = tuple(
                each
                for seat, each in handovers.items()
                if seat in base.roster
                or (seat in base.earlier_roster and each.statement.standing == standing)
            )
            try:
                chain.check_handovers(base, view, [each.statement for each in signed])
            except BadEntry:
                continue
            return Change(
                standing.head, view, tuple(self._grounds[d] for d in needing_grounds(base, view)), signed
            )
        return None

    def unsettled(self, chain: Chain) -> Iterator[Grounds | Signed[Statement]]:
        """All that a neighbour needs to reach our view, and to finish it."""
        for departure in sorted(self._view - set(chain.tip.gone)):
            if departure[1] == "dropped":
                yield from self._drops.get(departure[0], ())
            else:
                yield self._grounds[departure]
        if self.view != chain.tip.gone:
            yield from self.for_view(chain).values()
        for votes in self._votes.values():
            yield from [vote for vote in votes if vote.statement.head == chain.tip.standing.head]
