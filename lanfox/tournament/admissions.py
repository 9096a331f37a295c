"""Late entry: each entrant is asked about each applicant, and a majority's welcome admits them."""

from functools import partial

from lanfox.events import Prompt
from lanfox.net.words import key_words
from lanfox.table.players import Laptop
from lanfox.table.timers import Timer
from lanfox.table.timing import now
from lanfox.text import distinct_names
from lanfox.tournament.charter import Application
from lanfox.tournament.club import Club
from lanfox.tournament.docket import MAX_WELCOMES
from lanfox.tournament.facts import Welcome
from lanfox.tournament.web import Web

DECIDING_TIME = 30  # seconds; no answer by then is a no
HOLDING_TIME = 45.0  # seconds that round 1's seal waits for a decision


class Admissions:
    def __init__(self, club: Club, web: Web, laptop: Laptop) -> None:
        self._club, self._web, self._laptop = club, web, laptop
        self._sound: dict[Application, bool] = {}
        self._answered: set[bytes] = set()
        self._question = 0
        self._complete_at: float | None = None

    def review(self, *, at_leisure: bool) -> bool:
        """Whether the seal should wait. Nobody is asked in the middle of their game."""
        club, desk = self._club, self._laptop.desk
        waiting = self._waiting() if club.ledger.vacancies else []
        unasked = [each for each in waiting if each.signup.key not in self._answered] if club.votes else []
        if self._laptop.auto:
            for application in filter(self._is_wanted, unasked):
                self._answer(application, "admit")
        elif not (unasked and at_leisure):
            desk.close(self._question)
        elif not desk.is_open(self._question):
            signup = unasked[0].signup
            label = ", played by a bot" if signup.auto else ""
            text = f"{signup.name} ({key_words(signup.key)}{label}) asks to enter from round 2. Let them in?"
            text += f" No answer in {DECIDING_TIME} seconds is a no."
            you = club.ledger.signups[club.me or 0].name
            prompt = Prompt("admit", text, ("admit", "refuse"), "refuse", DECIDING_TIME, seat=you)
            answered = partial(self._answer, unasked[0])
            self._question = desk.ask(prompt, Timer(DECIDING_TIME), answered, shown=True).id
        if waiting and club.complete:
            self._complete_at = self._complete_at or now()
        return bool(waiting) and now() < (self._complete_at or now()) + HOLDING_TIME

    def _waiting(self) -> list[Application]:
        welcomed, waiting = self._club.docket.welcomed(), []
        for presence in self._web.register.others.values():
            if (
                isinstance(application := presence.lobby, Application)
                and application.signup.key == presence.key
            ):
                if application not in self._sound and len(self._sound) < MAX_WELCOMES:
                    self._sound[application] = self._club.ledger.may_admit([application])
                if self._sound.get(application) and application not in welcomed and not presence.gone:
                    if not self._is_look_alike(application, welcomed):
                        waiting.append(application)
        return waiting if len(welcomed) < self._club.ledger.vacancies else []

    def _is_look_alike(self, application: Application, welcomed: list[Application]) -> bool:
        """A seal may admit one, since Pythons differ on what looks alike. So it is for voters to refuse."""
        club, name = self._club, application.signup.name
        ours = [each for each, backers in club.docket.welcomes.items() if club.me in backers]
        others = [*club.ledger.signups, *(each.signup for each in (*welcomed, *ours) if each != application)]
        return distinct_names([*(signup.name for signup in dict.fromkeys(others)), name])[-1] != name

    def _is_wanted(self, application: Application) -> bool:
        """By most of the people who vote. A bot has no opinion of its own."""
        docket, signups = self._club.docket, self._club.ledger.signups
        people = {number for number in docket.voters if not signups[number].auto}
        return 2 * len(people.intersection(docket.welcomes.get(application, ()))) > len(people)

    def _answer(self, application: Application, option: str) -> None:
        self._answered.add(application.signup.key)
        if option == "admit":
            self._club.declare(Welcome(application))
            self._web.stirred.set()
