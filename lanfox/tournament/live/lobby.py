"""Before the charter is signed: the host's side of the lobby, and a guest's."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace as changed

from msgspec.structs import replace

from lanfox.actions import Action
from lanfox.errors import LanfoxError, Refused, UsageError
from lanfox.table.actions import ChangeSetting, Start, TurnAway
from lanfox.table.door import HELD_BACK, AddressLimit
from lanfox.table.events import Notice
from lanfox.table.feed import Feed
from lanfox.table.frames import MAX_TURNED_AWAY, Person
from lanfox.tasks import now
from lanfox.text import clean, distinct_names, is_spelling, listed, match
from lanfox.tournament.consensus.charter import (
    SignedTournament,
    Signup,
    TournamentCharter,
    has_signed,
    pledge,
    sign_charter,
)
from lanfox.tournament.consensus.proposals import check, rules_for, why_unsound
from lanfox.tournament.live.frames import EntryRoll, EntryWish
from lanfox.tournament.ports import Proposal
from lanfox.tournament.scoring.results import MAX_ENTRANTS
from lanfox.tournament.web import Web
from lanfox.versions import PROTOCOL

LOBBY_BEAT = 10.0  # seconds between signs of life
HOLD_PLACE = 35.0  # seconds without one, for a guest or for the host
SIGNING_TIME = 30.0  # seconds; then whoever hasn't signed is turned away


class Founder:
    """Either side has a secret for the seeding, and makes a new one for each attempt at signing."""

    def __init__(self, web: Web, feed: Feed, fresh: Callable[[int], bytes], name: str, auto: bool) -> None:
        self._web, self._feed, self._fresh = web, feed, fresh
        self.secret = b""
        self.signup = Signup(name, web.key, auto, bytes(32))
        self.signed: TournamentCharter | None = None  # with the present secret
        self._pledge_anew()

    def _pledge_anew(self) -> None:
        self.secret, self.signed = self._fresh(32), None
        self.signup = replace(self.signup, pledge=pledge(self._web.key, self.secret))

    def _is_here(self, key: bytes) -> bool:
        register = self._web.register
        return not register[key].gone and now() < register.heard.get(key, -HOLD_PLACE) + HOLD_PLACE


class Convener(Founder):
    def __init__(
        self, web: Web, feed: Feed, fresh: Callable[[int], bytes], name: str, auto: bool, proposal: Proposal
    ) -> None:
        super().__init__(web, feed, fresh, name, auto)
        self._proposal, self.host = proposal, web.key
        self._wishes: dict[bytes, EntryWish] = {}
        self.door = AddressLimit(web, lambda person: self._refuse(person.key))
        self._start_wanted, self._signing_until = False, 0.0
        self._roll = EntryRoll(0, False, self._charter(), proposal.players)
        self.signed_charter: SignedTournament | None = None

    def review(self) -> EntryRoll:
        """Take in the guests' latest wishes, and publish the roll."""
        self._take_wishes()
        together = self.door.together([self.host, *self._wishes])
        self._roll = replace(self._roll, together=together, held=self.door.held[:MAX_ENTRANTS])
        if not self._roll.signing:
            self._roll = replace(self._roll, charter=self._charter())
            if self._should_start():
                self._roll, self._signing_until = replace(self._roll, signing=True), now() + SIGNING_TIME
        if self._roll.signing:
            self._gather_signatures()
        self._web.register.revise(lobby=self._roll)
        self._web.admit((*self._wishes, *self.door.waiting), visitors=True)
        return self._roll

    def act(self, action: Action) -> None:
        if self._roll.signing:
            raise Refused("The tournament is already starting.")
        signups = self._roll.charter.signups
        match action:
            case Start():
                if reason := why_unsound(self._roll.charter):
                    raise Refused(reason)
                self._start_wanted = True
            case ChangeSetting(name, value):
                proposal = changed(self._proposal, settings={**self._proposal.settings, name: value})
                check(proposal)
                self._proposal = proposal
            case TurnAway(typed):
                keys = {signup.name: signup.key for signup in signups[1:]}
                if (found := match(typed, list(keys))) is None:
                    raise Refused(f'No guest here is called "{clean(typed, 40)}".')
                self._refuse(keys[found])
            case _:
                raise Refused("The tournament hasn't started yet.")

    def _charter(self) -> TournamentCharter:
        wanted = [self.signup, *(wish.signup for wish in self._wishes.values())]
        names, proposal = distinct_names(signup.name for signup in wanted), self._proposal
        rules = rules_for(proposal, proposal.players or MAX_ENTRANTS)
        with suppress(UsageError):  # then the lobby says why it can't start
            rules = rules_for(proposal, len(wanted))
        signups = tuple(replace(signup, name=name) for signup, name in zip(wanted, names, strict=True))
        return TournamentCharter(PROTOCOL, self._web.table, rules, signups)

    def _take_wishes(self) -> None:
        wishes = {
            key: wish
            for key, presence in self._web.register.others.items()
            if isinstance(wish := presence.lobby, EntryWish) and wish.signup.key == key
            if key not in self._roll.turned_away and self._is_here(key)
        }
        keys = dict.fromkeys(key for key in (*self._wishes, *wishes) if key in wishes)
        passed = {each.key for each in self.door.let_in([Person(k, wishes[k].signup.name) for k in keys])}
        wishes = {key: wish for key, wish in wishes.items() if key in passed}
        self._wishes = {key: wishes[key] for key in self._wishes if key in wishes}
        for key, wish in () if self._roll.signing else wishes.items():
            if 1 + len(self._wishes) < (self._roll.players or MAX_ENTRANTS):
                self._wishes[key] = wish

    def _should_start(self) -> bool:
        roll = self._roll
        if not (self._start_wanted or len(roll.charter.signups) == roll.players):
            return False
        if why_unsound(roll.charter):
            self._start_wanted = False
            return False
        return all(wish.attempt == roll.attempt for wish in self._wishes.values())

    def _gather_signatures(self) -> None:
        charter, id = self._roll.charter, self._roll.charter.id
        signatures = {key: wish.signature for key, wish in self._wishes.items() if wish.signature}
        if self._charter() != charter:
            self._reopen("The entrants changed while the tournament was starting, so it is open again.")
        elif len(signatures) == len(self._wishes) or now() > self._signing_until:
            guests = charter.signups[1:]
            if missing := [s for s in guests if not has_signed(s.key, signatures.get(s.key, b""), id)]:
                self._reopen(f"{listed(s.name for s in missing)} didn't agree to start, and had to go.")
                for signup in missing:
                    self._refuse(signup.key)
            else:
                self.signed = charter
                self.signed_charter = SignedTournament(
                    charter, (sign_charter(self._web.signer, id), *signatures.values())
                )

    def _reopen(self, why: str) -> None:
        self._feed.emit(Notice(why))
        self._pledge_anew()
        self._start_wanted = False
        self._roll = replace(self._roll, signing=False, attempt=self._roll.attempt + 1)

    def _refuse(self, key: bytes) -> None:
        self._roll = replace(self._roll, turned_away=(*self._roll.turned_away, key)[-MAX_TURNED_AWAY:])


class Candidate(Founder):
    """It trusts the host for who may enter, and checks all that it signs."""

    signed_charter = None

    def __init__(
        self, web: Web, feed: Feed, fresh: Callable[[int], bytes], name: str, auto: bool, host: bytes
    ) -> None:
        super().__init__(web, feed, fresh, name, auto)
        self.host = host
        self._wish = EntryWish(0, self.signup)
        self._well_at = now()
        self.held = False  # until the host says yes

    def review(self) -> EntryRoll | None:
        """Answer the host's roll, and return it if we are on it. Raises LanfoxError if we never will be."""
        web, presence = self._web, self._web.register[self.host]
        roll = presence.lobby if isinstance(presence.lobby, EntryRoll) else None
        if roll and (roll.charter.keys[0], roll.charter.table) == (self.host, web.table):
            self._follow(roll)
        else:
            roll = None
        listed_on = roll if roll and web.key in roll.charter.keys else None
        if (listed_on or self.held) and self._is_here(self.host):
            self._well_at = web.register.heard[self.host]
        elif (listed_on or self.held) and presence.gone and not self.signed:
            raise LanfoxError("The host has closed the tournament.")
        elif now() > self._well_at + HOLD_PLACE:
            raise LanfoxError("The tournament's host can't be reached: `lanfox doctor` may say why.")
        web.register.revise(lobby=self._wish)
        return listed_on

    def act(self, action: Action) -> None:
        hosts = isinstance(action, Start | ChangeSetting | TurnAway)
        raise Refused("Only the host can do that." if hosts else "The tournament hasn't started yet.")

    def _follow(self, roll: EntryRoll) -> None:
        charter, key = roll.charter, self._web.key
        if key in roll.turned_away:
            raise LanfoxError("The host has turned you away from the tournament.")
        if roll.attempt != self._wish.attempt:
            self._pledge_anew()
            self._wish = EntryWish(roll.attempt, self.signup)
        if key in roll.held and not self.held:
            self._feed.emit(Notice(HELD_BACK))
        self.held = key in roll.held
        if key not in charter.keys:
            return
        listed_as = charter.signups[charter.keys.index(key)]
        ours = listed_as == replace(self.signup, name=listed_as.name)
        ours &= is_spelling(listed_as.name, self.signup.name)
        if roll.signing and not self.signed and ours and not why_unsound(charter):
            self.signed = charter
            self._wish = replace(self._wish, signature=sign_charter(self._web.signer, charter.id))
