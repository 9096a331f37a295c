"""Whole games of bots on the open dealer, and one bot with a history that a test makes up."""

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
KINDS = {line: kind for kind, lines in LINES.items() for line in lines}


class Umpire(Witness):
    """The open dealer checks answers. This checks the talk, as a Node would."""

    def chatter(self, prompt):
        actions = self.inner.chatter(prompt)
        for action in actions:
            if isinstance(action, PointAt):
                assert action.at in (prompt.options if prompt.kind == "night" else prompt.targets)
            else:
                assert 0 < len(action.text) <= MAX_LINE
        return actions


def bot_game(size, seed, bot=CHICKEN.bot, **settings):
    seats, tidy = NAMES[:size], CHICKEN.tidy(settings)
    players = {seat: Umpire(bot(seat, tidy, Random(f"{seed} {seat}"))) for seat in seats}
    OpenDealer(players, SeededLuck(seed)).run(CHICKEN.prepare(settings, seats))
    return Story(players)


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
