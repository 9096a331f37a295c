from lanfox.tournament.events import Timing
from tests.simulator.world import run
from tests.tournament.tally import work_in_round


def test_64_entrants_finish_and_a_nodes_work_is_linear_in_the_games(duel, monkeypatch, tmp_path):
    def evening(size):
        async def story(world):
            room, work = await work_in_round(world, monkeypatch, size, 2, rounds=3, timing=Timing(pause=0))
            assert sum(row.score for row in room.standings.values()) == 3 * size // 2
            return work

        return run(story, tmp_path / str(size))

    small, large = evening(16), evening(64)
    print(small, large)
    assert (small["games checked"], large["games checked"]) == (7, 31)  # its own needs no second check
    assert large["logs received"] <= 32
    for kind in ("facts checked", "bytes received", "frames received"):
        assert large[kind] <= 4.5 * small[kind], kind
