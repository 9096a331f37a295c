import pytest

from lanfox.games import GAMES
from lanfox.games.chicken import events
from tests.games.chicken.farm import Puppet, all_vote, role_named
from tests.protocol.differential import compare, played
from tests.protocol.transcripts import outcome
from tests.sealed.cheats import doing, look_and_leave, second_message
from tests.sealed.table import Table, Witness


def test_both_verifiers_agree_on_an_erratic_game():
    assert compare(played(1))


def test_both_name_a_ghost_that_signed_twice():
    table = Table(GAMES["chicken"], 7, seed=1)
    table.play(lambda: all(len(laptop.node.roster) < 7 for laptop in table.laptops))
    (ghost,) = set(table.seats) - set(table.laptops[0].node.roster)
    laptop = table.laptop(ghost)
    table.post(laptop, second_message(laptop.node, laptop.items()[0].statement, b""))
    assert table.play()
    transcript = next(each for each in table.laptops if each is not laptop).node.transcript()
    assert outcome(transcript)["departures"] == [[ghost, "cheated", 0]]
    compare(transcript)


class Scene:
    """A cast and a plan as in farm.py, but after a true deal, since no verifier accepts a stacked one."""

    def __init__(self, cast, plan):
        parts, answers = cast.split(), {}
        self.table = table = Table(
            GAMES["chicken"],
            len(parts),
            {"roles": ", ".join(map(role_named, parts))},
            players=lambda seats: {seat: Witness(Puppet(answers)) for seat in seats},
        )
        table.play(lambda: all(player.seen(events.CardDealt) for player in table.players.values()))
        dealt = sorted(table.seats, key=lambda seat: table.players[seat].seen(events.CardDealt)[0].role)
        self.seat = dict(zip(sorted(parts, key=role_named), dealt, strict=True))
        for key, choices in plan.items():
            answers[key] = {self.seat[part]: self.seat[choice] for part, choice in choices.items()}

    def leave(self, part, after, step, skip=0):
        """`after` is a kind of event, and how many of them the part has seen by then."""
        seat, (kind, count) = self.seat[part], after
        self.table.play(lambda: len(self.table.players[seat].seen(kind)) >= count)
        look_and_leave(self.table, seat, doing(step, skip))

    def compare(self):
        """Plays to the end. Gives the verdict, and the parts that each dawn put out."""
        assert self.table.play()
        laptop = self.table.online[0]
        part = {seat: part for part, seat in self.seat.items()}
        dawns = self.table.players[laptop.seats[0]].seen(events.DawnBroke)
        _, verdict = compare(laptop.node.transcript())
        return verdict, [{part[loss.seat] for loss in dawn.out} for dawn in dawns]


@pytest.mark.parametrize("last", ["Egg", "Hen"])
@pytest.mark.parametrize(("step", "missed"), [("reveal", True), ("talk", False)])
def test_both_give_the_foxes_the_last_two_if_a_chicken_is_missed(last, step, missed):
    plan = {"night 1": {"Fox": "Ben"}, "vote 1": all_vote("Fox Ada", "Cy")}
    scene = Scene(f"Fox {last} Ada Ben Cy", plan)
    scene.leave("Ada", (events.DayBegan, 2), step)
    assert scene.compare()[0] == ("foxes" if missed else {"Egg": "chickens", "Hen": "draw"}[last])


@pytest.mark.parametrize("step", ["confirm", "share"])
@pytest.mark.parametrize(("chase", "verdict"), [("Fox", "chickens"), ("Hen", "foxes")])
def test_both_put_off_the_ending_until_the_chase_takes_effect(step, chase, verdict):
    plan = {"night 1": {"Fox": "Ada"}, "vote 1": all_vote("Fox Hen", "Ben"), "night 2": {"Rooster": chase}}
    scene = Scene("Fox Rooster Hen Ada Ben", plan)
    scene.leave("Rooster", (events.NightFell, 2), step, skip=1)
    assert scene.compare() == (verdict, [{"Ada"}, {chase}])


@pytest.mark.slow
@pytest.mark.parametrize(("step", "skip"), [("share", 0), ("confirm", 2), ("share", 1)])
@pytest.mark.parametrize(("leaver", "out"), [("Fox", set()), ("Ben", {"Ada", "Chick"})])
def test_both_open_a_dawn_by_the_team_of_a_missed_seat(step, skip, leaver, out):
    """The seat leaves in the chase's opening, after it, or in dawn's. The pack's lot is confirmed too."""
    glance = {"Chick": "Ada"} if "Chick" in out else {}
    plan = {"night 1": {"Fox": "Ada", "Mother": "Ada"} | glance}
    scene = Scene("Fox Mother Rooster Chick Ada Ben Cy", plan)
    scene.leave(leaver, (events.NightFell, 1), step, skip)
    assert scene.compare()[1][0] == out


def test_both_forget_a_missed_vote_at_nightfall():
    scene = Scene("Fox Fox2 Ada Ben Cy", {"night 2": {"Fox2": "Ada"}})
    scene.leave("Fox", (events.DayBegan, 1), "reveal")
    assert scene.compare()[1][1] == {"Ada"}
