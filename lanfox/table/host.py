"""The host's side of a lobby: it keeps the roll, and gathers the signatures of the charter."""

from collections.abc import Callable, Sequence
from random import Random

from msgspec.structs import replace

from lanfox.actions import Action
from lanfox.errors import Refused
from lanfox.games import find_game
from lanfox.log.charter import Chair, Charter
from lanfox.table.actions import AddBot, AddPlayer, ChangeGame, ChangeSetting, Start, TurnAway
from lanfox.table.door import AddressLimit
from lanfox.table.events import Notice
from lanfox.table.feed import Feed
from lanfox.table.frames import (
    MAX_ADMITTED,
    MAX_ROOM,
    MAX_TURNED_AWAY,
    MAX_VISITORS,
    Arrivals,
    Person,
    Request,
    Scoresheet,
    Seating,
)
from lanfox.table.mesh import Mesh
from lanfox.table.places import Place, name_all, share_out
from lanfox.table.ports import TablePlan
from lanfox.table.roll import capacity, one_more_person, why_unplayable
from lanfox.table.sharing import share_bots
from lanfox.tasks import now
from lanfox.text import clean, listed, match
from lanfox.versions import PROTOCOL

HOLD_SEAT = 3.0  # seconds, for a guest who can't be reached
SIGNING_TIME = 20.0  # seconds; then whoever hasn't signed is turned away

# No name is the start of another, or begins like an option such as "nobody" or "pass".
BOT_NAMES = """Bramble Clover Dumpling Ember Fennel Ginger Hazel Indigo Juniper Kipper Lentil Maple
    Mustard Olive Quince Sorrel Thistle Truffle Velvet Waffle Willow Yarrow Ziggy""".split()  # noqa: SIM905


class Host:
    def __init__(
        self,
        mesh: Mesh,
        feed: Feed,
        fresh: Callable[[int], bytes],
        plan: TablePlan,
        names: Sequence[str],
        played: Seating | None = None,
    ) -> None:
        """Later in the evening, `played` is the last roll, whose bots, score and yeses stay."""
        self._mesh, self._feed, self._game = mesh, feed, plan.game
        self._settings = {plan.game.name: plan.game.tidy(plan.settings)}  # of each game picked so far
        self._grace, self._players, self._played = plan.grace, plan.players, played
        self._fresh, self._nonce = fresh, fresh(32)
        self._places = [Place(Person(mesh.key, name), self._nonce) for name in names]
        self._start_wanted, self._signing_until = False, 0.0
        admitted, known = (mesh.posts[played.host].arrivals.admitted, played.room) if played else ((), ())
        self.door = AddressLimit(mesh, self._keep_out, admitted, known)
        for chair in played.charter.chairs if played else ():
            if chair.bot:
                self._places.append(Place(Person(mesh.key, chair.name), self._nonce, bot=True))
        for _ in range(plan.bots):
            self._add_bot()
        round, score = (played.next_round, played.score) if played else (0, Scoresheet())
        self.roll = Seating(round, 0, "open", self._seating()[0], plan.players, score=score)
        self._arrange()

    @property
    def names(self) -> tuple[str, ...]:
        """The people at this laptop."""
        return tuple(p.wish.name for p in self._places if p.wish.key == self._mesh.key and not p.bot)

    @property
    def waiting(self) -> tuple[bytes, ...]:
        return self.door.waiting

    def review(self) -> Seating:
        """Take in the guests' latest posts, and publish the roll."""
        self._seat_guests()
        if self.roll.stage == "signing":
            self._gather_signatures()
        if self.roll.stage == "open":
            self._arrange()
            if self._should_start():
                self.roll, self._signing_until = replace(self.roll, stage="signing"), now() + SIGNING_TIME
                self._gather_signatures()
        door = self.door
        arrivals = Arrivals(
            door.together(self.roll.room), door.held[:MAX_VISITORS], door.admitted[-MAX_ADMITTED:]
        )
        self._mesh.post(lobby=self.roll, arrivals=arrivals)
        return self.roll

    def act(self, action: Action) -> None:
        if self.roll.stage != "open":
            raise Refused("The game is already starting.")
        match action:
            case Start():
                if reason := why_unplayable(self.roll):
                    raise Refused(reason)
                self._start_wanted = True
            case ChangeSetting(name, value):
                game = self._game
                self._settings[game.name] = game.tidy({**self._settings[game.name], name: value})
            case ChangeGame(name):
                if (game := find_game(name)) is not self._game:
                    self._game, self._players, self._start_wanted = game, None, False
                    self._settings.setdefault(game.name, game.tidy({}))
            case AddBot() if len(self.roll.charter.chairs) >= capacity(self._game, self._players):
                raise Refused("The table is full.")
            case AddBot():
                self._add_bot()
            case AddPlayer(name):
                wish = Person(self._mesh.key, one_more_person(self.roll, self.names, name))
                self._places.append(Place(wish, self._nonce))
            case TurnAway(name):
                self._turn_away(name)
            case _:
                raise Refused("The game hasn't started yet.")
        self._arrange()

    def _seating(self) -> tuple[Charter, tuple[Person, ...]]:
        """The charter, and the bench."""
        game = self._game
        name_all(self._places, self._played)
        seated, bench = share_out(
            self._places, capacity(game, self._players), game.shared_laptop, self._played
        )
        chairs = share_bots([Chair(place.name, place.wish.key, place.nonce, place.bot) for place in seated])
        settings = dict(self._settings[game.name])
        for name, typed in game.naming_seats(settings).items():
            settings[name] = match(typed, [chair.name for chair in chairs]) or typed
        charter = Charter(PROTOCOL, game.name, tuple(sorted(settings.items())), self._grace, chairs)
        return charter, tuple(Person(place.wish.key, place.name) for place in bench)

    def _arrange(self) -> None:
        charter, bench = self._seating()
        place = [*charter.names, *(wish.name for wish in bench)].index(self._places[0].name)
        self.roll = replace(self.roll, charter=charter, players=self._players, bench=bench, host_place=place)

    def _request(self, key: bytes) -> Request | None:
        post = self._mesh.posts[key]
        if isinstance(post.lobby, Request) and post.lobby.round == self.roll.round and not post.gone:
            return post.lobby
        return None

    def _seat_guests(self) -> None:
        reachable, refused = self._mesh.posts.reachable(), self.roll.turned_away
        nonces = {
            Person(post.key, name): request.nonce
            for post in self._mesh.posts.others()
            if (request := self._request(post.key)) and Person(post.key, "") not in refused
            for name in request.names
            if Person(post.key, name) not in refused
        }
        inside = [place.wish for place in self._places if place.wish in nonces]
        passed = self.door.let_in([*inside, *(w for w in nonces if w.key in reachable and w not in inside)])
        nonces = {wish: nonce for wish, nonce in nonces.items() if wish in passed}
        for place in list(self._places):
            if place.wish.key in reachable:
                place.seen = now()
            if place.wish.key == self._mesh.key:
                continue
            if place.wish in nonces and now() < place.seen + HOLD_SEAT:
                place.nonce = nonces.pop(place.wish)
            else:
                self._places.remove(place)
        for wish, nonce in nonces.items():
            has_room = sum(not place.bot for place in self._places) < MAX_ROOM
            if wish.key in reachable and self.roll.stage == "open" and has_room:
                self._places.append(Place(wish, nonce, seen=now()))

    def _should_start(self) -> bool:
        if why_unplayable(self.roll):
            self._start_wanted = False
            return False
        reachable, guests = self._mesh.posts.reachable(), set(self.roll.keys) - {self._mesh.key}
        return (self._start_wanted or len(self.roll.charter.chairs) == self.roll.players) and all(
            key in reachable and (request := self._request(key)) and request.attempt == self.roll.attempt
            for key in guests
        )

    def _gather_signatures(self) -> None:
        charter = self.roll.charter
        signatures = {self._mesh.key: charter.signature_by(self._mesh.signer)} | {
            key: request.signature
            for key in self.roll.keys
            if (request := self._request(key))
            and request.signature
            and charter.is_signed_by(key, request.signature)
        }
        missing = [key for key in self.roll.keys if key not in signatures]
        if self._seating()[0] != charter:
            self._reopen("The table changed while the game was starting, so it is open again.")
        elif not missing:
            self.roll = replace(self.roll, stage="started", signatures=charter.signed(signatures).signatures)
        elif now() > self._signing_until:
            self._reopen(f"{listed(map(self.roll.name_of, missing))} didn't agree to start, and had to go.")
            for key in missing:
                self._refuse(Person(key, ""))
            self._seat_guests()

    def _reopen(self, why: str) -> None:
        self._feed.emit(Notice(why))
        self._start_wanted, self._nonce = False, self._fresh(32)
        for place in self._places:
            if place.wish.key == self._mesh.key:
                place.nonce = self._nonce
        self.roll = replace(self.roll, stage="open", attempt=self.roll.attempt + 1)

    def _add_bot(self) -> None:
        free = [name for name in BOT_NAMES if all(name != place.wish.name for place in self._places)]
        wish = Person(self._mesh.key, Random(self._fresh(8)).choice(free))
        self._places.append(Place(wish, self._nonce, bot=True))

    def _turn_away(self, typed: str) -> None:
        places = {place.name: place for place in self._places}
        if (name := match(typed, [wish.name for wish in self.roll.everyone])) not in places:
            raise Refused(f'Nobody here is called "{clean(typed, 40)}".')
        if name == self.roll.host_name:
            raise Refused("You are the host: to close the table, leave it.")
        wish = places[name].wish
        if wish.key == self._mesh.key:
            self._places.remove(places[name])
        else:  # with its first player goes the whole laptop
            first = next(place for place in self._places if place.wish.key == wish.key)
            self._refuse(Person(wish.key, "") if name == first.name else wish)
            self._seat_guests()

    def _keep_out(self, wish: Person) -> None:
        self._refuse(wish if wish.key in self.roll.room else Person(wish.key, ""))

    def _refuse(self, wish: Person) -> None:
        self.roll = replace(self.roll, turned_away=(*self.roll.turned_away, wish)[-MAX_TURNED_AWAY:])
