"""Whole games on the open dealer, of bots and simulated people, and one bot with a made-up history."""

from collections import Counter
from random import Random

from lanfox.actions import PointAt, Say
from lanfox.dealer.open import OpenDealer
from lanfox.events import Pointed, Prompt, Said, Started
from lanfox.games.chicken import CHICKEN, events
from lanfox.games.chicken.bots.phrasebook import LINES, lines_in
from lanfox.text import MAX_LINE
from tests.games.chicken.farm import Story, role_named
from tests.luck import SeededLuck
from tests.sealed.table import NAMES, Witness

CAST = ("Fox", "Mother", "Suit", "Hen", "Chick", "Rooster", "Ada", "Ben")
PACK = CAST[:3]
NIGHT, DAY = events.NightFell(2, CAST), events.DayBegan(2, CAST, 4, None)
FIRST_DAY = events.NightFell(1, CAST), events.DayBegan(1, CAST, 4, None)
KINDS = {line: kind for kind, lines in LINES.items() for line in lines}


class Umpire(Witness):
    """The open dealer checks answers. This checks the talk, as a Node would."""

    def chatter(self, prompt):
        actions = self.inner.chatter(prompt)
        for action in actions:
            if isinstance(action, PointAt):
                assert action.at in (prompt.options if prompt.kind == "night" else (*prompt.targets, None))
            else:
                assert 0 < len(action.text) <= MAX_LINE
        return actions


def bot_game(size, seed, bot=CHICKEN.bot, people=(), **settings):
    seats, tidy = NAMES[:size], CHICKEN.tidy(settings)
    players = {seat: Umpire(bot(seat, tidy, Random(f"{seed} {seat}"))) for seat in seats}
    for seat, player in players.items():
        player.see(
            Started(seats, "chicken", {}, (seat,), tuple(each for each in seats if each not in people))
        )
    OpenDealer(players, SeededLuck(seed)).run(CHICKEN.prepare(settings, seats))
    return Story(players)


class Dice:
    """Picks any other living seat, outside the pack if it is in it, and votes as it pointed."""

    def __init__(self, seat, settings, random):
        self.seat, self.random, self.pack, self.pick = seat, random, (), None

    def see(self, event):
        if isinstance(event, events.PackMet):
            self.pack = event.pack
        elif isinstance(event, events.NightFell | events.DayBegan):
            others = [seat for seat in event.living if seat != self.seat]
            self.pick = self.random.choice([seat for seat in others if seat not in self.pack] or others)

    def chatter(self, prompt):
        return [PointAt(self.pick)] if prompt.kind == "day" else []

    def choose(self, prompt):
        return self.pick if self.pick in prompt.options else prompt.default


class Silent(Dice):
    """Acts only at Night."""

    def chatter(self, prompt):
        return []

    def choose(self, prompt):
        return prompt.default if prompt.kind == "vote" else super().choose(prompt)


class Ally(Dice):
    """The first of them to speak picks a bot at random, and the others pick the same."""

    def see(self, event):
        super().see(event)
        if isinstance(event, Started):
            self.bots = event.bots
        elif isinstance(event, events.DayBegan):
            self.pick = self.random.choice(
                [seat for seat in event.living if seat in self.bots] or [self.pick]
            )
        elif isinstance(event, Pointed) and event.seat not in self.bots:
            self.pick = event.at


class Pleader(Dice):
    """Types its pick too."""

    def chatter(self, prompt):
        return [PointAt(self.pick), Say(f"vote {self.pick}")] if prompt.kind == "day" else []


def party(size, seed, count, person, bot=CHICKEN.bot, **settings):
    """A game in which `count` of the seats are people of this kind."""
    people = Random(seed).sample(NAMES[:size], count)

    def seated(seat, *arguments):
        return (person if seat in people else bot)(seat, *arguments)

    return bot_game(size, seed, seated, people, **settings)


def first_day(story):
    """The most bots that pointed at one seat at once, and whether a person, or a person's pick, went out."""
    told = story.players["Ada"].events
    bots, pointers, pile = told[0].bots, {}, 0
    for event in told:
        if isinstance(event, Pointed):
            pointers[event.seat] = event.at
            tally = Counter(at for seat, at in pointers.items() if at and seat in bots)
            pile = max([pile, *tally.values()])
        elif isinstance(event, events.VotesRevealed):
            picks = [at for seat, at in pointers.items() if seat not in bots]
            return pile, event.chased not in (*bots, None), event.chased in picks
    raise AssertionError("the game had no Day")


def kinds(*texts):
    return [KINDS[line] for text in texts for line in lines_in(text)]


def bots_after(seat, *told, people=(), cast=CAST, count=24):
    """The same bot with many different dice."""
    pack = tuple(each for each in cast if role_named(each).in_pack)
    opening = (
        Started(cast, "chicken", {}, (seat,), tuple(each for each in cast if each not in people)),
        events.RolesAnnounced(tuple(map(role_named, cast)), "aloud"),
        events.CardDealt(role_named(seat)),
        events.PackMet(pack * (seat in pack)),
    )
    for seed in range(count):
        bot = CHICKEN.bot(seat, CHICKEN.tidy({}), Random(seed))
        for event in (*opening, *told):
            bot.see(event)
        yield bot


def prompt(kind):
    return Prompt(kind, "", (*CAST, "nobody", "pass"), "pass")


def choices(seat, kind, *told, **table):
    return {bot.choose(prompt(kind)) for bot in bots_after(seat, *told, **table)}


def talks(seat, *told, turns=1, **table):
    """For each of the dice, the lines that it says by Day."""
    for bot in bots_after(seat, *told, **table):
        said = []
        for _ in range(turns):
            for action in bot.chatter(prompt("day")):
                is_line = isinstance(action, Say)
                bot.see(Said(seat, action.text) if is_line else Pointed(seat, action.at))
                said += [action.text] if is_line else []
        yield said


def chased(seat, *voters):
    return events.VotesRevealed(dict.fromkeys(voters, seat), seat), events.CardShown(seat, role_named(seat))


def pointing(at, *seats):
    return [Pointed(seat, at) for seat in seats]
