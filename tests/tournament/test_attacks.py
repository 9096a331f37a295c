"""Modified nodes in a room of honest ones. Each attack is seen to be made, and to fail."""

import asyncio

import pytest
from msgspec.structs import replace

from lanfox import wire
from lanfox.actions import Choose, Leave
from lanfox.events import Prompt, Result, Started
from lanfox.table.events import Reach
from lanfox.table.room.applicant import Applicant
from lanfox.tasks import now
from lanfox.tournament.consensus.charter import Application
from lanfox.tournament.consensus.facts import Exhibit, Quorum, Report, Reveal, Seal, Timeout, Vote, Welcome
from lanfox.tournament.consensus.judging import Decision, Judged, log_id
from lanfox.tournament.consensus.replica import Replica
from lanfox.tournament.events import Ready, RoundPaired, Scoreboard, TournamentLobby, TournamentStarted
from lanfox.tournament.live import lobby
from lanfox.tournament.live.files import TournamentFolder
from lanfox.tournament.live.frames import GossipFrame, Tunnelled
from lanfox.tournament.scoring.results import Outcome
from tests.simulator.world import simulated
from tests.tournament.forgery import duel_log
from tests.tournament.room import NAMES, TIMING, Room, bids, until

pytestmark = pytest.mark.usefixtures("duel")


class Modified(Replica):
    """`alter` is given each claim that the honest code would sign, and returns what to sign, if anything."""

    def alter(self, claim):
        return claim

    def declare(self, claim):
        if claim := self.alter(claim):
            self.sign_anyway(claim)

    def sign_anyway(self, claim):
        super().declare(claim)


async def first_round(world, size=6, **proposed):
    """Everyone is at a table, and nobody has bid. Returns the room, and table 1's laptops in seat order."""
    names = NAMES[:size]
    room = Room(world, size, people=names, clubs=dict.fromkeys(names, Modified), **{"rounds": 1} | proposed)
    for laptop in (await room.start()).laptops:
        await laptop.face.sees(Started)
        laptop.face.act(Ready())  # or a long think would be an absence
    return room, *(room[name] for name in room["Ada"].replica.ledger.pairing.tables[0])


def play(laptops, amount=1):
    for laptop in laptops:
        laptop.face.answer_with(bids(amount))


def report(cheat, log):
    """As its game, with the log ready for whoever asks. It signs no other report."""
    replica = cheat.replica
    table, folder = (
        replica.ledger.table_of[replica.me],
        TournamentFolder.of(cheat.home, replica.signed_charter, cheat.signer.key).games,
    )
    folder.mkdir(exist_ok=True)
    (folder / log_id(log).hex()).write_bytes(log)
    replica.facts.judged[table, log_id(log)] = Judged("points", bytes(32), Decision((cheat.name,)), (), {})
    replica.sign_anyway(Report(log_id(log)))
    replica.alter = lambda claim: None if isinstance(claim, Report) else claim


def cut_tunnel(cheat, when=lambda frame: True):
    """Its table's frames go nowhere."""

    def tamper(link, data):
        frame = wire.decode(data, GossipFrame) if data[1:7] == b"\xa5table" else None
        return None if isinstance(frame, Tunnelled) and when(frame.frame) else data

    cheat.station.tamper = tamper


async def outcome_at_table_1(room, *cheats):
    return (await room.finish(room.but(*(cheat.name for cheat in cheats)))).history.rounds[0].outcomes[0]


@pytest.mark.parametrize("forgery", ["signed for the other seat", "cut short while it was ahead"])
@simulated
async def test_a_forged_result_counts_for_nothing(world, forgery):
    room, cheat, victim = await first_round(world)
    charter = cheat.replica.facts.charters[0]
    if forgery == "signed for the other seat":
        report(cheat, duel_log(charter, [cheat.signer, cheat.signer], "2020"))
    else:
        report(cheat, duel_log(charter, [cheat.signer, victim.signer], "1"))
    play(room.but(*room["Ada"].replica.ledger.pairing.tables[0]))
    await asyncio.sleep(5)
    assert all(laptop.replica.decisions[0] is None for laptop in room.but(cheat.name))
    play([cheat], 1), play([victim], 2)
    assert await outcome_at_table_1(room, cheat) == Outcome((victim.name,), (2, 4))


@simulated
async def test_a_lost_game_stands_though_the_loser_signs_nothing_more(world):
    room, cheat, winner = await first_round(world)
    cheat.replica.alter = lambda claim: None if isinstance(claim, Report | Exhibit | Vote) else claim
    play([cheat], 0)
    for _ in range(2):
        prompt = await winner.face.sees(Prompt)
        cut_tunnel(cheat, when=lambda frame, id=prompt.id: id == 2)
        winner.face.act(Choose(prompt.id, "2"))
    play(room.but(cheat.name, winner.name))
    result = await winner.face.sees(Result)
    assert (result.winners, result.transcript) == ((winner.name,), "")  # for lack of the last signature
    assert await outcome_at_table_1(room, cheat) == Outcome((winner.name,), (0, 4))


@simulated
async def test_a_loser_cannot_take_back_the_only_report(world):
    """The winner's own node never gets the last move."""
    room, winner, cheat = await first_round(world)
    charter, signers = cheat.replica.facts.charters[0], [winner.signer, cheat.signer]
    report(cheat, duel_log(charter, signers, "2020"))
    assert (await winner.face.sees(Result)).winners == (winner.name,)
    await asyncio.sleep(1)
    report(cheat, duel_log(charter, signers, "2021"))
    await until(lambda: len(winner.replica.facts.reports[cheat.replica.me]) == 2)
    play(room.but(cheat.name, winner.name))
    assert await outcome_at_table_1(room, cheat) == Outcome((winner.name,), (4, 0))


@simulated
async def test_a_minority_cannot_seal_a_round_without_a_game_that_it_lost(world):
    room, cheat, winner = await first_round(world)
    accomplice = room.but(cheat.name, winner.name)[0]
    play([cheat], 0), play([winner])
    await winner.face.sees(Result)
    ledger, pair = cheat.replica.ledger, sorted((cheat, accomplice), key=lambda laptop: laptop.replica.me)
    forfeited = sorted({winner.replica.me, *ledger.tables[1], *ledger.tables[2]})
    seal = Seal(ledger.head, 1, (), ((), (), ()), timeouts=tuple(forfeited))
    votes = [ledger.sign(each.signer, each.replica.me, 1, Vote("commit", 0, seal.id)) for each in pair]
    quorum = Quorum("commit", 0, tuple(v.author for v in votes), tuple(v.signature for v in votes), seal)
    for link in (links := list(cheat.station.links)):
        link.send(wire.encode(quorum))
    await until(lambda: all(link.closed for link in links))
    play(room.but(cheat.name, winner.name))
    assert await outcome_at_table_1(room, cheat, accomplice) == Outcome((winner.name,), (0, 2))


@simulated
async def test_two_who_play_their_game_twice_are_both_disqualified(world):
    room, first, second = await first_round(world)
    charter, signers = first.replica.facts.charters[0], [first.signer, second.signer]
    report(first, duel_log(charter, signers, "2020"))
    report(second, duel_log(charter, signers, "0202"))
    play(room.but(first.name, second.name))
    assert (await outcome_at_table_1(room, first, second)).winners == ()
    assert [room.standings[each.name].status for each in (first, second)] == ["disqualified"] * 2


@simulated
async def test_a_loser_who_plays_its_last_move_again_is_disqualified(world):
    room, winner, cheat = await first_round(world)
    charter, signers = cheat.replica.facts.charters[0], [winner.signer, cheat.signer]
    report(winner, duel_log(charter, signers, "1110"))
    report(cheat, duel_log(charter, signers, "1112"))  # it needs nothing new from the winner
    play(room.but(cheat.name, winner.name))
    assert (await outcome_at_table_1(room, cheat, winner)).winners == (winner.name,)
    assert [room.standings[each.name].status for each in (winner, cheat)] == ["in", "disqualified"]


@simulated
async def test_a_leave_signed_after_winning_cannot_be_moved_back(world):
    room, winner, cheat = await first_round(world)
    charter, signers = cheat.replica.facts.charters[0], [winner.signer, cheat.signer]
    report(cheat, duel_log(charter, signers, "202", leaver=0))
    report(winner, duel_log(charter, signers, "2020"))
    play(room.but(cheat.name, winner.name))
    assert await outcome_at_table_1(room, cheat, winner) == Outcome((winner.name,), (4, 0))


@simulated
async def test_a_finished_game_is_not_begun_again_after_a_restart(world):
    room, winner, loser = await first_round(world)
    play([winner], 2), play([loser], 0)
    for laptop in (winner, loser):
        await laptop.face.sees(Result)
        await laptop.lose_power()
        await room.resume(laptop).sees(RoundPaired)
    await asyncio.sleep(5)
    play(room.laptops, 2)
    assert await outcome_at_table_1(room) == Outcome((winner.name,), (4, 0))
    assert [type(event) for event in winner.face.events[:2]] == [TournamentStarted, Scoreboard]
    assert not winner.face.all(Started) and not loser.face.all(Started)


@simulated
async def test_two_who_choose_each_other_as_opponents_change_no_pairing(world):
    room, cheat, _ = await first_round(world)
    ledger = cheat.replica.ledger
    pairing, friend = ledger.pairing, room[ledger.pairing.tables[1][0]]
    ours = cheat.replica.facts.charters[0]
    chosen = replace(ours, chairs=(ours.chairs[0], friend.replica.facts.charters[1].chairs[0]))
    for laptop in (cheat, friend):
        report(laptop, duel_log(chosen, [cheat.signer, friend.signer]))
    await asyncio.sleep(5)
    play([cheat, friend], 0), play(room.but(cheat.name, friend.name))
    (played,) = (await room.finish(room.but(cheat.name, friend.name))).history.rounds
    assert played.pairing == pairing
    assert room.fates(cheat.name) == room.fates(friend.name) == ["lost"]


@pytest.mark.parametrize("share", [None, Reveal(bytes(32))], ids=["withheld", "another"])
@simulated
async def test_whoever_spoils_the_seeding_is_out_of_it(world, share):
    class Choosy(Modified):
        def alter(self, claim):
            return share if isinstance(claim, Reveal) else claim

        def work(self, now, **more):
            super().work(now, **more)
            if share and not self.ledger.round and len(self.facts.reveals) == 4:
                self.news.append(wire.encode(self.ledger.sign(self._signer, self.me, 0, share)))

    room = await Room(world, 5, clubs={"Eve": Choosy}, rounds=2).start()
    await room.finish(room.but("Eve"))
    assert room["Ada"].replica.sealed[0].seal.reveals[room["Eve"].replica.me] is None
    assert (room.standings["Eve"].status, room.fates("Eve")) == ("withdrawn", ["absent", "absent"])


@simulated
async def test_no_forfeit_of_a_player_who_answers_the_witnesses(world):
    """The accuser plays only through them, calls them at each step, and has a friend who signs too."""
    room, cheat, victim = await first_round(world)
    cut_tunnel(cheat), cut_tunnel(victim)
    for laptop in (cheat, room.but(cheat.name, victim.name)[0]):
        laptop.replica.sign_anyway(Timeout(victim.replica.me, False))
        laptop.replica.sign_anyway(Timeout(victim.replica.me, True))
    play(room.but(victim.name))
    began, facts = now(), victim.replica.facts
    for _ in range(2):
        prompt = await victim.face.sees(Prompt)
        cheat.replica.sign_anyway(Exhibit((), 2 * prompt.id))
        await asyncio.sleep(TIMING.clock * 0.45)  # which is longer than a silence may be
        victim.face.act(Choose(prompt.id, "2"))
    assert await outcome_at_table_1(room) == Outcome((victim.name,), (2, 4))
    assert now() - began > 2 * TIMING.reconnect
    assert len(facts.timeouts[Timeout(victim.replica.me, False)]) == 2


@simulated
async def test_a_summons_over_an_old_log_is_answered_without_the_player(world):
    room, cheat, victim = await first_round(world)
    cheat.face.act(Choose((await cheat.face.sees(Prompt)).id, "0"))
    play([victim], 2), play(room.but(cheat.name, victim.name))
    await cheat.face.sees(Prompt)
    cheat.replica.sign_anyway(Exhibit((), 0))  # as if the victim had never sent its key
    await asyncio.sleep(1.5 * TIMING.reconnect)
    assert any(exhibit.author == victim.replica.me for exhibit in cheat.replica.facts.exhibits[0])
    play([cheat], 0)
    assert await outcome_at_table_1(room) == Outcome((victim.name,), (0, 4))


@pytest.mark.parametrize("silence", ["switched off", "alive, and never moving"])
@simulated
async def test_silence_does_not_escape_a_loss(world, silence):
    room, winner, cheat = await first_round(world)
    play(room.but(cheat.name), 2)
    await cheat.face.sees(Prompt)
    began = now()
    if silence == "switched off":
        await cheat.lose_power()
    else:  # its own clock makes it resign, but that goes nowhere
        cut_tunnel(cheat)
        cheat.replica.alter = lambda claim: None
    result = await winner.face.sees(Result)
    assert not any(reach.cut_off for reach in winner.face.all(Reach)[1:])
    least, most = (TIMING.reconnect, 32) if silence == "switched off" else (TIMING.clock, 98)
    assert (result.winners, result.verdict) == ((winner.name,), "forfeit") and least < now() - began < most
    assert await outcome_at_table_1(room, cheat) == Outcome((winner.name,), forfeits=(cheat.name,))


@simulated
async def test_nobody_signs_a_charter_with_one_key_in_it_twice(world, monkeypatch):
    honest = lobby.TournamentHost._arrange

    def doubled(host):
        charter, bench = honest(host)
        twins = [replace(charter.signups[0], name="Twin")] * (len(charter.signups) == 3)
        return replace(charter, signups=(*charter.signups, *twins)), bench

    monkeypatch.setattr(lobby.TournamentHost, "_arrange", doubled)
    monkeypatch.setattr(lobby.TournamentHost, "_should_start", lambda host: len(host._requests()) == 3)
    monkeypatch.setattr(Applicant, "is_listed", lambda applicant, seating: True)  # or the host would give up
    room = Room(world, 3, players=4)
    await room.open()
    guests = [room.join(laptop) for laptop in room.but("Ada")]
    await guests[0].sees(TournamentLobby, lambda seen: seen.not_ready == "One key is entered twice.")
    for guest in guests:
        assert "removed you" in await guest.fails() and not guest.all(TournamentStarted)


@simulated
async def test_a_key_cannot_come_in_again_as_a_late_entrant_for_a_second_bye(world):
    """It has the bye, withdraws, and applies under a new name, with even a majority's welcome."""
    names = NAMES[:5]
    room = await Room(world, 5, people=names, clubs=dict.fromkeys(names, Modified), rounds=3).start()
    for laptop in room.laptops:
        (name,) = (await laptop.face.sees(RoundPaired)).pairing.byes
    cheat, ledger = room[name], room[name].replica.ledger
    cheat.face.act(Leave())
    await cheat.face.task
    assert "can't join it again" in await room.join(cheat, at=room.but(name)[0]).fails()
    twin = Application.by(
        cheat.signer, replace(ledger.signups[cheat.replica.me], name="Twin", pledge=ledger.id)
    )
    for laptop in room.but(name):
        laptop.replica.sign_anyway(Welcome(twin))
    await until(lambda: room.but(name)[0].replica.facts.welcomed() == [twin])
    play(room.but(name))
    assert len((await room.finish(room.but(name))).entries) == 5
    assert room.fates(name) == ["bye", "absent", "absent"]


@simulated
async def test_losing_and_staying_away_earns_no_second_bye(world):
    class Idle(Modified):
        def alter(self, claim):
            return claim if isinstance(claim, Reveal | Vote) else None

    names = NAMES[:5]
    room = Room(world, 5, people=names, clubs=dict.fromkeys(names, Modified), rounds=4, no_shows=9)
    await room.start()
    (name,) = (await room["Ada"].face.sees(RoundPaired)).pairing.byes
    room[name].replica.__class__ = Idle
    play(room.but(name))
    await room.finish(room.but(name))
    assert room.fates(name) == ["bye", "no-show", "no-show", "no-show"]
    assert max(room.fates(other.name).count("bye") for other in room.laptops) == 1
