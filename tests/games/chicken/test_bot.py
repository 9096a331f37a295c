"""The bots play legally and sensibly, and can be talked round."""

from collections import Counter

import pytest

from lanfox.events import Pointed, PointedInDen, Prompt, Said
from lanfox.games.chicken import events
from lanfox.games.chicken.roles import Role
from tests.games.chicken.flock import (
    CAST,
    DAY,
    NIGHT,
    PACK,
    bot_game,
    bots_after,
    chased,
    choices,
    pointing,
    prompt,
)

NO_SUIT = events.LeaversShown((), (Role.SUIT,))


@pytest.mark.parametrize(("roles", "size"), [("basic", 7), ("all", 8), ("farmyard", 10)])
def test_games_end_and_either_team_can_win(roles, size):
    stories = [bot_game(size, seed, roles=roles, talk="typed") for seed in range(20)]
    verdicts = Counter(story.ending[0] for story in stories)
    assert min(verdicts["chickens"], verdicts["foxes"]) >= 2
    assert sum(story.ending[1] == "stalemate" for story in stories) <= 1
    assert not any(story.seen(events.CubNamed) for story in stories)


def test_the_pack_hunts_outside_itself_and_follows_a_lead():
    outsiders = set(CAST[3:])
    assert choices("Fox", "night", NIGHT, count=40) == choices("Suit", "night", NIGHT, count=40) == outsiders
    assert choices("Mother", "night", NIGHT, PointedInDen("Fox", "Ben")) == {"Ben"}


def test_in_the_den_a_bot_gives_way_to_a_person_and_says_so():
    told = (NIGHT, PointedInDen("Fox", "Ben"), PointedInDen("Mother", "Ada"))
    assert choices("Fox", "night", *told) == {"Ben"}
    for bot in bots_after("Fox", *told, people=["Mother"]):
        point, whisper = bot.chatter(Prompt("night", "", CAST, "pass"))
        assert point.at == "Ada" and "Ada" in whisper.text


@pytest.mark.parametrize("whim", ["nobody", "Suit"])
def test_a_person_may_lead_the_pack_to_go_hungry_unless_they_could_be_the_suit(whim):
    told = (NIGHT, PointedInDen("Mother", whim))
    assert choices("Fox", "night", NO_SUIT, *told, people=["Mother"]) == {whim}
    assert whim not in choices("Fox", "night", *told, people=["Mother"])


def test_only_someone_who_plays_alone_is_spared_and_only_on_the_first_night():
    first = events.NightFell(1, CAST)
    assert "Ada" not in choices("Fox", "night", first, people=["Ada"])
    assert "Ada" in choices("Fox", "night", NIGHT, people=["Ada"])
    assert "Ada" in choices("Fox", "night", first, people=["Ada", "Ben"])


def test_the_pack_doesnt_go_back_to_a_victim_who_got_away():
    assert "Ada" not in choices("Fox", "night", events.PackDecided("Ada"), events.DawnBroke(1, ()), NIGHT)


def test_the_pack_eats_a_suit_who_turns_on_it():
    assert choices("Fox", "night", DAY, events.VotesRevealed({"Suit": "Mother"}, None), NIGHT) == {"Suit"}
    assert "Suit" not in choices("Fox", "night", DAY, Pointed("Ada", "Fox2"), *chased("Fox2", "Suit"), NIGHT)


def test_in_a_pack_of_two_the_fox_and_the_suit_know_each_other():
    living = tuple(seat for seat in CAST if seat != "Mother")
    told = (
        events.CardShown("Mother", Role.MOTHER),
        events.PackMet(("Fox", "Suit")),
        events.NightFell(2, living),
    )
    assert (choices("Fox", "night", *told), choices("Suit", "night", *told)) == ({"Suit"}, {"nobody"})


def test_the_den_mother_takes_another_victim_once():
    told = (NIGHT, events.PackDecided("Ada"))
    assert choices("Mother", "second", *told) == {"Hen", "Chick", "Rooster", "Ben"}
    assert choices("Mother", "second", events.SecondMealSpent(), *told) == {"pass"}


def test_a_fox_spares_the_pack_by_day_until_it_is_a_lost_cause():
    assert not choices("Fox", "vote", DAY, Pointed("Ada", "Mother")) & set(PACK)
    assert "Mother" in choices("Fox", "vote", DAY, *pointing("Mother", *CAST[3:]))


def test_the_suit_votes_against_the_pack():
    assert choices("Suit", "vote", DAY) == {"Fox", "Mother"}


def test_the_chick_looks_at_someone_new_until_she_has_news():
    unseen = set(CAST) - {"Chick", "Ada"}
    assert choices("Chick", "night", events.Glanced("Ada", False), NIGHT, count=40) == unseen
    assert choices("Chick", "night", events.Glanced("Fox", True), NIGHT) == {"pass"}


@pytest.mark.parametrize(
    "told",
    [
        [Said("Chick", "I peeked. Fox is in the pack!")],
        [Said("Chick", "I peeked. Fox is one of the foxes")],
        [Said("Chick", "i am the Little Chick"), Pointed("Chick", "Fox")],
    ],
)
def test_a_person_who_claims_to_have_peeked_is_believed_while_there_is_a_chick(told):
    told = [DAY, *pointing("Rooster", "Hen", "Suit"), *told]
    assert choices("Ada", "vote", *told, people=["Chick"]) == {"Fox"}
    assert choices("Ada", "vote", events.CardShown("Ben", Role.CHICK), *told, people=["Chick"]) != {"Fox"}


def test_the_hen_guards_a_claimed_chick_so_the_pack_waits_until_the_hen_is_out():
    told = (DAY, Said("Chick", "I'm the Chick"))
    assert choices("Hen", "night", *told, NIGHT) == {"Chick"}
    assert "Chick" not in choices("Fox", "night", *told, NIGHT)
    assert choices("Fox", "night", *told, events.CardShown("Hen", Role.HEN), NIGHT) == {"Chick"}


def test_everyone_turns_on_a_named_cub():
    named = events.CubNamed("Ben")
    assert choices("Ada", "vote", named, DAY) == choices("Rooster", "night", named, NIGHT) == {"Ben"}
    assert choices("Hen", "night", named, NIGHT) == {"Ben"}  # On a Fox she stops the pack.


def test_the_rooster_needs_evidence():
    assert choices("Rooster", "night", NIGHT) == {"pass"}
    lie = (DAY, Said("Ben", "I'm the Hen"), events.CardShown("Hen", Role.HEN))
    assert choices("Rooster", "night", *lie, NIGHT) == {"Ben"}


def test_a_chicken_remembers_who_chased_a_fox_and_whom_a_fox_went_for():
    told = (DAY, Pointed("Ben", "Fox2"), Pointed("Fox2", "Hen"), *chased("Fox2", "Ben"))
    assert not choices("Ada", "vote", *told, events.DayBegan(3, CAST, 4, None)) & {"Ada", "Ben", "Hen"}


def test_two_people_turn_a_bot_from_a_crowd_of_three_bots_and_two_bots_dont():
    told = (DAY, *pointing("Ben", *PACK), *pointing("Rooster", "Hen", "Chick"))
    assert choices("Ada", "vote", *told) == {"Ben"}
    assert "Rooster" in choices("Ada", "vote", *told, people=["Hen", "Chick"])
    pleas = (Said("Hen", "ben is innocent, vote Rooster"), Said("Chick", "I trust Ben. It’s rooster!"))
    assert choices("Ada", "vote", *told, *pleas, people=["Hen", "Chick"]) == {"Rooster"}


def test_a_person_who_protests_their_innocence_tips_a_close_vote():
    told = (
        DAY,
        Pointed("Hen", "Ben"),
        Pointed("Fox", "Rooster"),
        Pointed("Suit", "Rooster"),
        Pointed("Chick", "Ben"),
    )

    def votes_for_ben(*more):
        return sum(
            bot.choose(prompt("vote")) == "Ben" for bot in bots_after("Ada", *told, *more, people=["Ben"])
        )

    assert votes_for_ben(Said("Ben", "im just a chicken")) < votes_for_ben(Said("Ben", "hm"))


def test_a_person_who_was_caught_lying_moves_nobody():
    told = (DAY, Said("Ben", "I'm the Hen"), events.CardShown("Hen", Role.HEN), Pointed("Ben", "Rooster"))
    assert choices("Ada", "vote", *told, people=["Ben"]) == {"Ben"}


def test_a_claim_saves_a_player_from_the_crowd_unless_it_is_contested():
    told = (DAY, *pointing("Ben", *PACK), Said("Ben", "im the hen!!"))
    assert "Ben" not in choices("Ada", "vote", *told)
    assert choices("Ada", "vote", *told, Said("Hen", "No, I am the real Hen")) == {"Ben"}
    assert choices("Hen", "vote", *told) == {"Ben"}


def test_a_ghost_guesses_whom_it_suspects_most_among_those_offered():
    told = (DAY, events.Glanced("Mother", True), Said("Fox", "I'm the Hen"), *chased("Hen"), *chased("Chick"))
    for bot in bots_after("Chick", *told):
        assert bot.choose(Prompt("guess", "", ("Ada", "Fox", "Mother", "pass"), "pass")) == "Mother"
        assert bot.choose(Prompt("guess", "", ("Ada", "Fox", "pass"), "pass")) == "Fox"
