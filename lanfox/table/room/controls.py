"""Stepping out, and the people's votes to stop waiting or to abandon a game.

None of it is in the game's log. Each laptop posts its own vote in its status, counts everyone's, and
then acts only on its own seats. So a motion gives nobody a power that they lacked.
"""

from collections.abc import Mapping

from lanfox.actions import Action
from lanfox.errors import Refused
from lanfox.events import Prompt, Seat
from lanfox.log.charter import Chair, Charter
from lanfox.table.actions import StepOut, VoteFor
from lanfox.table.events import Away, Motion, MotionCount, Motions
from lanfox.table.play.session import GameSession
from lanfox.table.room.status import MotionVote, RoomStatus
from lanfox.table.runtime import Laptop
from lanfox.table.seating import Seating
from lanfox.table.timers import Timer
from lanfox.tasks import now

VOTE_LASTS = 60.0  # seconds
ANSWERING_TIME = 15  # seconds to say that one is there
ASK_AGAIN_AFTER = 60.0  # seconds, at the least, so that nobody can be pestered


class TableControls:
    def __init__(self, laptop: Laptop, key: bytes, seating: Seating[Charter], session: GameSession) -> None:
        self._laptop, self._key, self._game = laptop, key, seating.game_id
        self._session, self._players, self._chairs = session, session.players, seating.charter.chairs
        self._people = [chair for chair in self._chairs if not chair.bot]
        self.vote: MotionVote | None = None  # it stays up after the end, for those who are still counting
        self.is_abandoned = False
        self._lapses_at = self._ask_at = 0.0
        self._question = self._asked_in = 0  # its id, and the step

    @property
    def away(self) -> bool:
        return self._players.away

    def act(self, action: Action) -> bool:
        """Whether it was one of ours. Raises Refused."""
        if isinstance(action, StepOut):
            self._players.step_out(action.away)
        elif isinstance(action, VoteFor):
            self.vote = action.motion and self._vote_for(action.motion)
            self._lapses_at = now() + VOTE_LASTS
        return isinstance(action, StepOut | VoteFor)

    def review(self, others: Mapping[bytes, RoomStatus[Charter]]) -> None:
        if self._session.ending:
            return
        if self.vote and (now() >= self._lapses_at or not self._is_current(self.vote)):
            self.vote = None
        away = {key for key, status in others.items() if status.away and status.plays(self._game)}
        away |= {self._key} if self.away else set()
        votes = {key: status.vote for key, status in others.items()} | {self._key: self.vote}
        motions = {key: vote.motion for key, vote in votes.items() if vote and self._is_current(vote)}
        here = [person for person in self._people if person.key in votes and person.key not in away]
        abandon, stop = self._count_abandon(motions), _count_stop_waiting(motions, here)
        self._tell(Away(tuple(person.name for person in self._people if person.key in away)), Away(()))
        self._tell(Motions(tuple(count for count in (abandon, stop) if count.seats)), Motions(()))
        if abandon.is_carried and not self.is_abandoned:
            self.is_abandoned = True
            self._session.runner.order(lambda node: node.give_up(()))
        self._ask_whether_here(stop.is_carried and self._key not in motions)

    def _vote_for(self, motion: Motion) -> MotionVote:
        awaited = self._players.awaited
        if motion == "stop_waiting" and not (awaited and awaited.prompt):
            raise Refused("The game isn't waiting for a player just now.")
        if motion == "abandon" and all(person.key != self._key for person in self._still_playing()):
            raise Refused("You are out, so the players who are left decide that.")
        return MotionVote(self._game, motion, awaited.step if awaited else 0)

    def _is_current(self, vote: MotionVote) -> bool:
        awaited = self._players.awaited
        is_same_wait = awaited is not None and awaited.step == vote.step
        return vote.game == self._game and (vote.motion == "abandon" or is_same_wait)

    def _still_playing(self) -> list[Chair]:
        """The people who count in a majority, which could end the game by walking away as well."""
        laptops = {chair.key for chair in self._chairs if chair.name in self._players.roster}
        return [person for person in self._people if person.key in laptops]

    def _count_abandon(self, motions: Mapping[bytes, Motion]) -> MotionCount:
        voters = self._still_playing()
        return MotionCount("abandon", _in_favour("abandon", motions, voters), len(voters) // 2 + 1)

    def _tell(self, state: Away | Motions, usual: Away | Motions) -> None:
        if state != usual or self._laptop.feed.latest(type(state)):
            self._laptop.feed.update(state)

    def _ask_whether_here(self, is_wanted: bool) -> None:
        """At a secret prompt those who have answered are asked too, or the room would see who hasn't."""
        prompts, players, awaited = self._laptop.prompts, self._players, self._players.awaited
        seats = (
            players.attended() if awaited and awaited.secret else [each.seat for each in players.unanswered()]
        )
        if not (seats and awaited and awaited.step == self._asked_in):
            prompts.close(self._question)
        if seats and awaited and is_wanted and now() >= self._ask_at:
            self._ask_at, self._asked_in = now() + ASK_AGAIN_AFTER, awaited.step
            text = "Some players want to stop waiting. Are you there?"
            prompt = Prompt("idle", text, ("here", "away"), "away", ANSWERING_TIME, seat=seats[0])
            self._question = prompts.ask(prompt, Timer(prompt.seconds), self._answered, shown=True).id

    def _answered(self, option: str) -> None:
        if option == "here":
            return
        for prompt in self._players.unanswered():
            self._ask_at = 0.0
            if prompt.secret:  # to step out now would tell the table who was still choosing
                self._laptop.prompts.close(prompt.id, prompt.default, timed_out=True)
            else:
                self._players.step_out(True)


def _count_stop_waiting(motions: Mapping[bytes, Motion], here: list[Chair]) -> MotionCount:
    """Half will do, since a player who is there can still say so."""
    return MotionCount(
        "stop_waiting", _in_favour("stop_waiting", motions, here), max(1, (len(here) + 1) // 2)
    )


def _in_favour(motion: Motion, motions: Mapping[bytes, Motion], voters: list[Chair]) -> tuple[Seat, ...]:
    return tuple(person.name for person in voters if motions.get(person.key) == motion)
