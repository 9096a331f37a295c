"""Changing the roster: what stays, who may decide, and what a liar gains."""

import pytest
from msgspec.structs import replace

from lanfox import wire
from lanfox.events import Rewound, SeatLeft
from lanfox.log.chain import BadEntry
from lanfox.log.notary import sign
from lanfox.log.records import Change, DropVote, Farewell, Handover, Step
from lanfox.sealed.outputs import Show
from tests.sealed.cheats import second_message
from tests.sealed.toy import Moved, Voted, play_to, rounds, toy_table


def left(verified):
    return [(event.seat, event.reason) for event in verified.events if isinstance(event, SeatLeft)]


def only_to(table, sender, receivers):
    """From now on, what `sender` sends reaches only these seats."""
    post, laptop = table.post, table.laptop(sender)
    table.post = lambda source, item: (
        table.mail.extend((source, table.laptop(seat), item) for seat in receivers)
        if source is laptop
        else post(source, item)
    )


def split(table, *parts):
    def post(sender, item):
        (part,) = [part for part in parts if sender.seats[0] in part]
        table.mail.extend((sender, table.laptop(seat), item) for seat in part if seat not in sender.seats)

    table.post = post


def test_a_step_that_one_node_closed_stays():
    table = toy_table(4, rounds(1))
    play_to(table, "reveal", "Di")
    only_to(table, "Di", ["Ada"])
    table.settle()
    assert table.players["Ada"].seen(Voted) and not table.players["Ben"].seen(Voted)
    table.laptop("Di").node.leave()
    table.laptop("Di").work()
    table.laptop("Di").online = False
    assert table.play()
    assert [set(event.votes) for event in table.outcome().events if isinstance(event, Voted)] == [
        set(table.seats)
    ]


def test_revealed_votes_stand_without_the_one_that_was_withheld():
    table = toy_table(4, rounds(1))
    play_to(table, "reveal", "Di")
    table.drop("Di")
    assert table.play()
    (voted,) = [event for event in table.outcome().events if isinstance(event, Voted)]
    assert set(voted.votes) == {"Ada", "Ben", "Cy"}
    assert [event.kind for event in table.players["Ada"].events if hasattr(event, "kind")] == ["move"]


def test_a_late_message_of_a_leaver_counts_for_nothing():
    table = toy_table(3, rounds(1))
    play_to(table, "move", "Cy")
    table.settle()
    cy = table.laptop("Cy")
    late = wire.encode(sign(cy.signer, cy.run.write(2, "right")))
    only_to(table, "Cy", ["Ada"])
    table.leave("Cy")
    table.settle()
    table.laptop("Ada").node.receive(late, cy.signer.key)
    assert table.play()
    assert [event.moves for event in table.outcome().events if isinstance(event, Moved)] == [{"Ben": "left"}]


@pytest.mark.parametrize("size", [2, 4, 5])
def test_half_or_fewer_cannot_drop_anyone(size):
    table = toy_table(size)
    play_to(table, "vote")
    table.drop(*table.seats[size // 2 :])
    assert not table.play()
    assert table.laptop("Ada").node.roster == table.seats
    for laptop in table.laptops:
        laptop.online = True
    assert table.play()
    assert left(table.outcome()) == []


def test_only_the_larger_part_of_a_split_table_goes_on_and_the_other_learns_of_it():
    table = toy_table(5)
    play_to(table, "vote")
    post, many, few = table.post, table.seats[:3], table.seats[3:]
    split(table, many, few)
    table.settle()
    for seat in table.seats:
        table.laptop(seat).node.vote_to_drop(few if seat in many else many)
    table.settle()
    assert [len(laptop.node.roster) for laptop in table.laptops] == [3, 3, 3, 5, 5]
    table.post = post
    table.compare_notes()
    assert table.play()
    assert left(table.outcome()) == [("Di", "dropped"), ("Eve", "dropped")]
    assert [event.seat for event in table.players["Di"].seen(SeatLeft)] == ["Di", "Eve"]


def test_a_minority_that_was_cut_off_and_saw_a_leave_still_learns_that_it_was_dropped():
    table = toy_table(5)
    play_to(table, "vote")
    post = table.post
    split(table, table.seats[:3], table.seats[3:])
    table.leave("Eve")
    table.drop("Di", "Eve")
    assert table.play()
    table.post, table.laptop("Di").online = post, True
    assert table.play()
    assert ("Di", "dropped") in left(table.outcome())


def test_whoever_stalls_the_handover_is_dropped_in_turn():
    table = toy_table(5)
    play_to(table, "vote")
    table.laptop("Di").online = False
    table.leave("Eve")
    table.settle()
    awaited = table.laptop("Ada").node.awaited
    assert (awaited.doing, awaited.seats) == ("handover", ("Di",))
    table.drop("Di")
    assert table.play()
    assert left(table.outcome()) == [("Di", "dropped"), ("Eve", "left")]


def test_a_seat_that_claims_a_log_it_cannot_show_is_the_one_awaited():
    table = toy_table(5)
    play_to(table, "vote")
    di = table.laptop("Di")
    di.online = False
    table.leave("Eve")
    boast = replace(di.run.chain.tip.standing, length=99, confirmed=99, head=bytes(32))
    table.post(di, wire.encode(sign(di.signer, Handover(di.run.chain.game, 3, ((4, "left"),), boast))))
    table.settle()
    assert table.laptop("Ada").node.awaited.seats == ("Di",)
    table.drop("Di")
    assert table.play()
    assert left(table.outcome()) == [("Di", "dropped"), ("Eve", "left")]


def test_one_seat_cannot_start_a_handover_against_another():
    table = toy_table(4)
    play_to(table, "vote")
    di = table.laptop("Di")
    slander = Handover(di.run.chain.game, 3, ((0, "dropped"),), di.run.chain.tip.standing)
    table.post(di, wire.encode(sign(di.signer, slander)))
    di.node.vote_to_drop(["Ada"])
    assert table.play()
    assert left(table.outcome()) == []


def test_players_who_are_out_can_go_and_are_not_counted():
    table = toy_table(5, rounds(3, out=["Di", "Eve"]))
    assert table.play(until=lambda: all(len(laptop.node.roster) == 3 for laptop in table.laptops))
    table.laptop("Di").online = False
    table.drop("Cy")
    assert table.play()
    assert left(table.outcome()) == [("Cy", "dropped")]
    assert table.laptop("Eve").ended


def test_a_node_on_the_losing_fork_is_told_the_game_again():
    table = toy_table(3, rounds(1))
    play_to(table, "move", "Cy")
    table.settle()
    cy, shown = table.laptop("Cy"), []
    cy.online = False
    first = cy.run.write(2, "left")
    for seat, body in (("Ada", first.body), ("Ben", cy.run.write(2, "right").body)):
        laptop = table.laptop(seat)
        laptop.node.receive(second_message(cy.node, first, body), cy.signer.key)
        laptop.node.work = lambda work=laptop.node.work: (outputs := work(), shown.extend(outputs or ()))[0]
    assert table.play()
    assert shown.count(Show(Rewound())) == 1
    assert table.players["Ada"].seen(Moved) == table.players["Ben"].seen(Moved)
    assert left(table.outcome()) == [("Cy", "cheated")]
    for laptop in table.online:
        laptop.start()
    assert table.play()
    assert left(table.outcome()) == [("Cy", "cheated")]


def test_a_node_that_handed_over_keeps_its_promise_after_a_crash():
    table = toy_table(4)
    play_to(table, "vote")
    table.laptop("Cy").online = False
    table.leave("Di")
    table.settle()
    ada = table.laptop("Ada")
    ada.start()
    ada.sent.clear()
    assert not table.play()
    assert {type(item.statement) for item in ada.items() if item.statement.seat == 0} == {Handover}


class TestWhatAChangeMustShow:
    @pytest.fixture
    def case(self):
        table = toy_table(5)
        play_to(table, "vote")
        table.settle()
        chain = table.laptop("Ada").run.chain
        base = chain.tip

        def change(gone, signers, standing=base.standing, grounds=()):
            game = table.charter.charter.id
            handovers = tuple(
                sign(table.laptops[p].signer, Handover(game, p, gone, standing)) for p in signers
            )
            farewells = tuple(sign(table.laptops[p].signer, Farewell(game, p)) for p in grounds)
            return Change(base.standing.head, gone, farewells, handovers)

        return chain, base, change

    def test_good_ones_pass(self, case):
        chain, base, change = case
        chain.check_change(base, change(((4, "left"),), range(4), grounds=[4]))
        chain.check_change(base, change(((3, "dropped"), (4, "dropped")), range(3)))
        chain.check_change(base, change(tuple((p, "left") for p in range(1, 5)), [0], grounds=range(1, 5)))

    @pytest.mark.parametrize(
        ("gone", "signers", "grounds", "reason"),
        [
            (((4, "left"),), range(4), (), "without grounds"),
            (((4, "left"),), range(4), [3], "without grounds"),
            (((4, "cheated"),), range(4), [4], "without grounds"),
            (((4, "dropped"),), range(3), (), "not every remaining seat"),
            (((4, "dropped"),), [0, 1, 2, 2, 3], (), "not every remaining seat"),
            (((4, "dropped"),), range(5), (), "not every remaining seat"),
            (((2, "dropped"), (3, "dropped"), (4, "dropped")), range(2), (), "half of the votes"),
            (((2, "dropped"), (3, "left"), (4, "left")), range(2), [3, 4], "half of the votes"),
            (((4, "dropped"), (3, "dropped")), range(3), (), "add to the earlier"),
            ((), range(5), (), "add to the earlier"),
        ],
    )
    def test_bad_ones_are_refused(self, case, gone, signers, grounds, reason):
        chain, base, change = case
        with pytest.raises(BadEntry, match=reason):
            chain.check_change(base, change(gone, signers, grounds=grounds))

    def test_it_may_not_leave_out_a_better_log(self, case):
        chain, base, change = case
        with pytest.raises(BadEntry, match="best log"):
            chain.check_change(base, change(((4, "dropped"),), range(4), replace(base.standing, length=50)))


def test_old_votes_lapse_so_those_who_are_out_cannot_drop_the_living():
    table = toy_table(5, rounds(3, out=["Cy", "Di", "Eve"]))
    assert table.play(until=lambda: all(len(laptop.node.roster) == 2 for laptop in table.laptops))
    game = table.charter.charter.id
    for place in (2, 3, 4):
        laptop = table.laptops[place]
        table.post(laptop, wire.encode(sign(laptop.signer, DropVote(game, place, game, 0))))
    assert table.play()
    assert left(table.outcome()) == []


def late_drop(steps, *, handed_over):
    """Votes against Eve from `steps` ago reach Ada. Ben, one of the voters, may have acted on them."""
    table = toy_table(5, rounds(4))
    ada = table.laptop("Ada")
    table.play(until=lambda: len(ada.run.chain.entries) == 10)
    chain = ada.run.chain
    then = chain.marks[10 - steps].standing
    said = [DropVote(chain.game, place, then.head, 4) for place in (1, 2, 3)]
    said += [Handover(chain.game, 1, ((4, "dropped"),), then)] * handed_over
    for statement in said:
        signer = table.laptops[statement.seat].signer
        ada.node.receive(wire.encode(sign(signer, statement)), signer.key)
    while ada.work():
        pass
    return ada.node._keeper.departures.view == ((4, "dropped"),)


def test_a_drop_that_one_node_counted_just_before_it_lapsed_is_followed_by_the_others():
    assert [late_drop(steps, handed_over=False) for steps in (2, 3, 4)] == [True, False, False]
    assert [late_drop(steps, handed_over=True) for steps in (2, 3, 4)] == [True, True, False]


def test_handing_over_to_both_sides_of_a_split_is_a_foul():
    table = toy_table(5)
    play_to(table, "vote")
    eve = table.laptop("Eve")
    eve.online = False
    for gone in (((0, "dropped"),), ((1, "dropped"), (2, "dropped"))):
        handover = Handover(eve.run.chain.game, 4, gone, eve.run.chain.tip.standing)
        table.post(eve, wire.encode(sign(eve.signer, handover)))
    assert table.play()
    assert left(table.outcome()) == [("Eve", "cheated")]


@pytest.mark.parametrize(("size", "out"), [(5, ["Di"]), (2, [])])
def test_one_seat_cannot_make_a_node_replay_the_game(size, out):
    table = toy_table(size, rounds(2, out=out))
    assert table.play(until=lambda: all(len(laptop.run.chain.entries) > 6 for laptop in table.laptops))
    liar, place = table.laptops[-1], size - 1
    chain = liar.run.chain
    step = Step(chain.anchor.head, (sign(liar.signer, replace(chain.message(place, b""), step=999)),))
    gone = ((0, "dropped"),)
    handover = sign(liar.signer, Handover(chain.game, place, gone, replace(chain.anchor, head=step.head)))
    for laptop in table.laptops:
        laptop.node._keeper._new_run = lambda: pytest.fail("it replayed the game")
    for entry in (step, Change(step.head, gone, (), (handover,))):
        table.post(liar, wire.encode(entry))
    assert table.play()
    assert left(table.outcome()) == []


def test_a_dropped_seat_that_comes_back_frees_a_handover_that_lost_its_majority():
    table = toy_table(4)
    play_to(table, "vote")
    table.drop("Di")
    table.leave("Cy")
    assert not table.play()
    assert table.laptop("Ada").node.awaited.doing == "handover"
    table.laptop("Di").online = True
    assert table.play()
    assert left(table.outcome()) == [("Cy", "left"), ("Di", "dropped")]
