from lanfox.games import GAMES
from tests.protocol.differential import compare, played
from tests.protocol.transcripts import outcome
from tests.sealed.cheats import second_message
from tests.sealed.table import Table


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
