"""The bots play legally, sensibly, and without repeating each other."""

from collections import Counter
from random import Random

import pytest

from lanfox.actions import Point, Say
from lanfox.dealer.open import OpenDealer, SeededLuck
from lanfox.events import Pointed, PointedInDen, Prompt, Said
from lanfox.games.chicken import CHICKEN, events, lines
from lanfox.games.chicken.roles import Role
from lanfox.games.chicken.rules import count_foxes
from lanfox.text import MAX_LINE, MAX_NAME
from tests.games.chicken.farm import Story, role_named
from tests.sealed.table import NAMES, Witness

CAST = ("Fox", "Mother", "Suit", "Hen", "Chick", "Rooster", "Ada", "Ben")
PACK = CAST[:3]
NIGHT, DAY = events.NightFell(2, CAST), events.DayBegan(2, CAST, 4, None)


class Umpire(Witness):
    """The open dealer checks answers. This checks the talk, as a Node would."""

    def chatter(self, prompt):
        actions = self.inner.chatter(prompt)
        for action in actions:
            if isinstance(action, Point):
                assert action.at in (prompt.options if prompt.kind == "night" else prompt.targets)
            else:
                assert 0 < len(action.text) <= MAX_LINE
        return actions


def bot_game(size, seed, **settings):
    seats, tidy = NAMES[:size], CHICKEN.tidy(settings)
    players = {seat: Umpire(CHICKEN.bot(seat, tidy, Random(f"{seed} {seat}"))) for seat in seats}
    OpenDealer(players, SeededLuck(seed)).run(CHICKEN.prepare(settings, seats))
    return Story(players)


@pytest.mark.parametrize(("roles", "size"), [("basic", 8), ("farmyard", 7), ("all", 8), ("farmyard", 10)])
def test_games_end_and_either_team_can_win(roles, size):
    stories = [bot_game(size, seed, roles=roles, talk="typed") for seed in range(40)]
    verdicts = Counter(story.ending[0] for story in stories)
    assert min(verdicts["chickens"], verdicts["foxes"]) >= 6
    assert sum(story.ending[1] == "stalemate" for story in stories) <= 1
    assert not any(story.seen(events.CubNamed) for story in stories)


@pytest.mark.parametrize("seed", range(3))
def test_a_large_table_doesnt_repeat_itself(seed):
    said = [each.text for each in bot_game(20, seed, roles="all").seen(Said)]
    assert len(said) > 30 and len(set(said)) > 0.85 * len(said)
    assert not any(text in said[max(0, place - 20) : place] for place, text in enumerate(said))


def test_a_line_is_not_used_again_for_another_name():
    phrases = lines.Phrasebook(Random(0))
    for _ in lines.HUNCHES:
        phrases.hear(phrases.fresh(lines.HUNCHES, "Ada"))
    assert phrases.fresh(lines.HUNCHES, "Ben") is None
    assert "Ben" in phrases.any(lines.HUNCHES, "Ben")
    for _ in range(lines.RECENT):
        phrases.hear("Hm.")
    assert phrases.fresh(lines.HUNCHES, "Ben")


def test_every_line_fits_and_the_cubs_come_to_three():
    everything = [line for each in vars(lines).values() if isinstance(each, tuple) for line in each]
    assert max(len(line.format(*["W" * MAX_NAME] * 2)) for line in everything) <= MAX_LINE // 2
    assert set(map(count_foxes, lines.FOX_ONCE)) == {1} and set(map(count_foxes, lines.FOX_TWICE)) == {2}


def bots_after(seat, *told):
    """The same bot with many different dice."""
    for seed in range(30):
        bot = CHICKEN.bot(seat, CHICKEN.tidy({}), Random(seed))
        bot.see(events.RolesAnnounced(tuple(map(role_named, CAST)), "aloud"))
        for event in (events.CardDealt(role_named(seat)), events.PackMet(PACK * (seat in PACK)), *told):
            bot.see(event)
        yield bot


def prompt(kind):
    return Prompt(kind, "", (*CAST, "nobody", "pass"), "pass")


def choices(seat, kind, *told):
    return {bot.choose(prompt(kind)) for bot in bots_after(seat, *told)}


def chased(seat, *voters):
    return events.VotesRevealed(dict.fromkeys(voters, seat), seat), events.CardShown(seat, role_named(seat))


def test_the_pack_hunts_outside_itself_and_follows_a_lead():
    assert choices("Fox", "night", NIGHT) == choices("Suit", "night", NIGHT) == set(CAST[3:])
    assert choices("Mother", "night", NIGHT, PointedInDen("Fox", "Ben")) == {"Ben"}


def test_the_pack_doesnt_go_back_to_a_victim_who_got_away():
    assert "Ada" not in choices("Fox", "night", events.PackDecided("Ada"), events.DawnBroke(1, ()), NIGHT)


def test_the_pack_eats_a_suit_who_turns_on_it():
    assert choices("Fox", "night", DAY, Pointed("Suit", "Mother"), NIGHT) == {"Suit"}
    assert "Suit" not in choices(
        "Fox", "night", DAY, Pointed("Ada", "Mother"), Pointed("Suit", "Mother"), NIGHT
    )


def test_in_a_pack_of_two_the_fox_and_the_suit_know_each_other():
    told = (events.CardShown("Mother", Role.MOTHER), events.PackMet(("Fox", "Suit")), NIGHT)
    assert (choices("Fox", "night", *told), choices("Suit", "night", *told)) == ({"Suit"}, {"nobody"})


def test_the_den_mother_takes_another_victim_once():
    told = (NIGHT, events.PackDecided("Ada"))
    assert choices("Mother", "second", *told) == {"Hen", "Chick", "Rooster", "Ben"}
    assert choices("Mother", "second", events.SecondMealSpent(), *told) == {"pass"}


def test_a_fox_spares_the_pack_by_day_until_it_is_a_lost_cause():
    assert not choices("Fox", "vote", DAY) & set(PACK)
    assert choices("Fox", "vote", DAY, *[Pointed(seat, "Mother") for seat in CAST[3:]]) == {"Mother"}


def test_the_suit_votes_against_the_pack():
    assert choices("Suit", "vote", DAY) == {"Fox", "Mother"}


def test_the_chick_looks_at_someone_new_until_she_has_news_and_then_tells_it():
    assert choices("Chick", "night", events.Glanced("Ada", False), NIGHT) == set(CAST) - {"Chick", "Ada"}
    assert choices("Chick", "night", events.Glanced("Fox", True), NIGHT) == {"pass"}
    for bot in bots_after("Chick", events.Glanced("Fox", True), DAY):
        point, *_, report = bot.chatter(prompt("day"))
        assert point == Point("Fox") and "Fox" in report.text and "peeked" in report.text


@pytest.mark.parametrize("claim", [*(line.format("Fox") for line in lines.REPORTS), "i am the Little Chick"])
def test_a_player_who_claims_to_have_peeked_is_believed_guarded_and_hunted(claim):
    told = (DAY, Said("Chick", claim), Pointed("Chick", "Fox"))
    assert choices("Ada", "vote", *told) == {"Fox"}
    assert choices("Hen", "night", *told, NIGHT) == choices("Mother", "night", *told, NIGHT) == {"Chick"}
    assert len(choices("Ada", "vote", events.CardShown("Ben", Role.CHICK), *told)) > 1


def test_everyone_turns_on_a_named_cub():
    named = events.CubNamed("Ben")
    assert choices("Ada", "vote", named, DAY) == choices("Rooster", "night", named, NIGHT) == {"Ben"}
    assert choices("Hen", "night", named, NIGHT) == {"Ben"}  # On a Fox she stops the pack.


def test_the_rooster_needs_evidence():
    assert choices("Rooster", "night", NIGHT) == {"pass"}
    assert choices("Rooster", "night", *chased("Cy", "Ben"), *chased("Di", "Ben"), NIGHT) == {"Ben"}


def test_a_chicken_trusts_those_who_chased_a_fox_and_goes_with_a_crowd():
    assert not choices("Ada", "vote", *chased("Fox2", "Ben", "Hen"), DAY) & {"Ada", "Ben", "Hen"}
    assert choices("Ada", "vote", DAY, *[Pointed(seat, "Ben") for seat in PACK]) == {"Ben"}


def test_a_chicken_trusts_whom_a_fox_pointed_at_first():
    told = (DAY, Pointed("Fox2", "Ben"), Pointed("Fox2", "Hen"), *chased("Fox2"), DAY)
    assert set(CAST) - choices("Ada", "vote", *told) == {"Ada", "Ben"}


def test_an_accused_bot_defends_itself_once():
    denials = [
        sum(
            isinstance(action, Say) and any(line.split("{}")[0] in action.text for line in lines.DENIALS)
            for _ in range(5)
            for action in bot.chatter(prompt("day"))
        )
        for bot in bots_after("Ada", DAY, *[Pointed(seat, "Ada") for seat in PACK])
    ]
    assert max(denials) == 1 and sum(denials) > 20
