"""Once the last move is in, the result stands, whatever a loser withholds."""

from io import BytesIO

import pytest
from msgspec.structs import replace

from lanfox.errors import LanfoxError
from lanfox.events import Stalled
from lanfox.games.chicken import events as chicken
from lanfox.games.forest import FOREST
from lanfox.games.forest import events as forest
from lanfox.games.outfoxed import OUTFOXED
from lanfox.log import transcript
from lanfox.log.notary import sign
from lanfox.sealed.verifier import verify
from tests.crypto.kit import flipped
from tests.games.chicken.farm import all_vote, sealed
from tests.sealed.cheats import doing, look_and_leave, withhold
from tests.sealed.repeats import remember_work
from tests.sealed.table import Table

SHORT = {"points": "16", "level": "easy"}


@pytest.fixture(autouse=True)
def _quickly(monkeypatch):
    remember_work(monkeypatch)


def closed(table):
    for laptop in table.online:
        laptop.node.give_up()
    assert table.play()
    return table.outcome()


def test_a_loser_who_withholds_the_digests_signature_has_still_lost():
    whole = Table(FOREST, 2, SHORT)
    assert whole.play()
    (loser,) = set(whole.seats) - set(whole.outcome().winners)
    withhold(table := Table(FOREST, 2, SHORT), loser, doing("result"))
    assert closed(table) == whole.outcome()
    assert table.online[0].ended.verdict == "points"


def test_someone_who_goes_silent_earlier_is_named_with_the_score():
    table = Table(FOREST, 2, SHORT)
    table.play(until=lambda: table.players["Ada"].seen(forest.TrickWon)[14:])
    withhold(table, "Ben", doing("confirm"))
    assert closed(table).verdict == "unfinished"
    (scored,) = table.players["Ada"].seen(forest.RoundScored)
    assert table.players["Ada"].seen(Stalled) == [Stalled(("Ben",), scored.totals)]


@pytest.mark.parametrize("step", ["share", "reveal"])
def test_a_forest_player_who_reads_the_deal_or_the_lot_and_leaves_has_resigned(step):
    look_and_leave(table := Table(FOREST, 2, SHORT), "Ben", doing(step))
    assert table.play()
    assert (table.outcome().verdict, table.outcome().winners) == ("resigned", ("Ada",))


def test_a_solved_case_stays_solved():
    whole = Table(OUTFOXED, 2, seed=1)
    assert whole.play()
    withhold(table := Table(OUTFOXED, 2, seed=1), "Ben", doing("result"))
    assert closed(table) == whole.outcome()


FARM = "Fox Ada Ben Cy Di"


def two_people_and_three_bots(step):
    """The Fox is chased out and shown, and her laptop, which is half of the table, stops at that step."""
    run_by = {"Ada": "Fox", "Ben": "Di", "Cy": "Di"}
    table = sealed(FARM, {"vote 1": all_vote(FARM, "Fox")}, apart=["Fox"], run_by=run_by)
    fox = table.laptop("Fox")
    withhold(table, "Fox", lambda turn: table.story.seen(chicken.CardShown, "Fox") and turn.doing == step)
    assert fox.run.dealer.decided
    return table


@pytest.mark.parametrize("step", ["confirm", "open", "result"])
def test_a_beaten_fox_cannot_void_the_game_at_any_step_after_her_card_is_shown(step):
    verified = closed(two_people_and_three_bots(step))
    assert (verified.verdict, verified.winners) == ("chickens", ("Ada", "Ben", "Cy", "Di"))


def egg_and_fox(step):
    """The last two: the Egg's win rests on a card that nobody has seen."""
    cast = "Fox Ada Ben Cy Egg"
    plan = {"night 1": {"Fox": "Ada"}, "vote 1": all_vote(cast, "Ben"), "night 2": {"Fox": "Cy"}}
    table = sealed(cast, plan, apart=["Fox"])
    withhold(table, "Fox", lambda turn: table.laptop("Fox").run.dealer.decided and turn.doing == step)
    return table


@pytest.mark.parametrize("step", ["confirm", "open"])
def test_a_winner_shows_its_card_though_the_loser_will_not(step):
    verified = closed(egg_and_fox(step))
    assert (verified.verdict, verified.winners) == ("chickens", ("Ada", "Ben", "Cy", "Egg"))
    (ended,) = [event for event in verified.events if isinstance(event, chicken.GameEnded)]
    assert (ended.cards["Egg"], ended.cards["Fox"]) == ("egg", "fox")


def test_a_false_last_card_wins_nothing():
    closed(table := egg_and_fox("confirm"))
    laptop = table.laptop("Egg")
    *others, eggs = laptop.node._epilogue.kept

    def winners(*disclosures):
        data = transcript.write(table.charter, laptop.run.chain.entries, transcript.Ending(True, disclosures))
        return verify(BytesIO(data), lambda charter: table.script).winners

    assert "Egg" in winners(*others, eggs)
    spoilt = replace(eggs.statement, picks=flipped(eggs.statement.picks, 40))
    assert "Egg" not in winners(*others, sign(laptop.signer, spoilt))
    copied = replace(eggs.statement, seat=0)
    assert "Fox" not in winners(sign(table.laptop("Fox").signer, copied))


def test_a_transcript_cannot_claim_a_result_before_the_last_move():
    table = two_people_and_three_bots("confirm")
    entries = table.laptop("Di").run.chain.entries[:-1]
    with pytest.raises(LanfoxError, match="ends before the game does"):
        verify(
            BytesIO(transcript.write(table.charter, entries, transcript.Ending(True))), lambda _: table.script
        )


def test_a_minority_that_may_be_alone_in_holding_the_last_move_claims_no_result():
    """The others could drop it, and go on from the step before."""
    table = Table(OUTFOXED, 3, seed=1)
    ada = table.laptop("Ada")
    table.play(until=lambda: ada.run.dealer.decided)
    for seat in ("Ben", "Cy"):
        table.laptop(seat).online = False
    table.settle()
    assert list(ada.node._keeper.heard()) == [0]
    assert closed(table).verdict == "unfinished"


def test_a_winner_who_quits_before_the_signatures_signs_no_leave_for_the_loser_to_use():
    table = Table(FOREST, 2, SHORT)
    withhold(table, "Ben", doing("result"))
    ada = table.laptop("Ada")
    sent = len(ada.sent)
    ada.node.leave()
    assert closed(table).verdict == "points" and len(ada.sent) == sent
