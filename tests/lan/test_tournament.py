from pathlib import Path

ENTRANTS, ROUNDS = 16, 2


class Program:
    """To keep the evening short, it resigns when asked for a move, but for one match that is played out."""

    def __init__(self, process):
        self.process = process.answer(self.move)
        self.holding = True

    def move(self, prompt):
        paired = [event for event in self.process.events if event["event"] == "round_paired"][-1]
        table = paired["pairing"]["tables"][paired["table"] - 1]
        if paired["round"] == 2 and table == unlucky_table(paired):
            return None if self.holding else prompt["options"][0]
        self.process.send(resign=True)
        return None


def unlucky_table(paired):
    return next(table for table in paired["pairing"]["tables"] if "H1" not in table)


def test_sixteen_nodes_finish_a_swiss_without_its_host_and_through_a_crash(virtual_lan):
    hosts = {host.name: host for host in virtual_lan(ENTRANTS).hosts}
    options = "--players", ENTRANTS, "--rounds", ROUNDS, "--points", 16
    organiser = hosts["H1"].play("tournament", "host", "forest", *options)
    address = organiser.wait_for("tournament_lobby")["addresses"][0]
    programs = {"H1": Program(organiser)}
    for name in list(hosts)[1:]:
        programs[name] = Program(hosts[name].play("tournament", "join", *([] if name == "H2" else [address])))

    table = unlucky_table(organiser.wait_for("round_paired", round=2))
    organiser.send(leave=True)
    del programs["H1"]
    organiser.finish()

    victim = programs[table[0]].process
    victim.wait_for("round_paired", round=2)
    since = [event["event"] == "round_paired" and event["round"] for event in victim.events].index(2)
    dealt = victim.until(
        lambda: [event for event in victim.events[since:] if event["event"] == "hand_dealt"]
    )[0]
    victim.kill()
    programs[table[0]] = resumed = Program(hosts[table[0]].play("resume"))
    assert resumed.process.wait_for("hand_dealt") == dealt
    for name in table:
        programs[name].holding = False
        programs[name].process.answer(programs[name].move)

    results = [program.process.wait_for("tournament_result") for program in programs.values()]
    for program in programs.values():
        program.process.finish()
    assert len({result["digest"] for result in results}) == 1
    assert len({Path(result["record"]).read_bytes() for result in results}) == 1
    rows = {row["name"]: row for row in results[0]["standings"]}
    assert len(rows) == ENTRANTS and rows["H1"]["status"] == "withdrawn"
    assert sorted(rows[name]["rounds"][1]["fate"] for name in table) == ["lost", "won"]
    assert resumed.process.wait_for("result")["verdict"] != "resigned"
    assert results[0]["digest"] in hosts["H1"].lanfox("verify", results[0]["record"]).finish()
