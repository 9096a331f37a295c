"""(J, the sum of the twins) encrypts zero with randomness that nobody knows. No proof may let it in."""

import pytest

from lanfox.crypto.elgamal import Ciphertext
from lanfox.crypto.group import G, total
from lanfox.crypto.relations import CardKey, J, Reading
from lanfox.dealer import Offer, SeatsLeft
from lanfox.events import Prompt, SeatLeft
from tests.crypto.kit import KEY, SECRET, provable
from tests.sealed.cheats import Cheat, doing
from tests.sealed.toy import toy_table


def test_a_card_with_it_taken_off_could_be_opened_as_any_value():
    own, mask = CardKey.of(SECRET), 9
    card = Ciphertext.plain(5).reencrypted(KEY, mask) + -Ciphertext(J, own.twin)
    assert card.decrypted(SECRET) == G.times(5)
    # a + J is now 9G, so whoever knows the 9 can trade the value against the secret.
    assert provable(Reading(own, card, 5 - mask, SECRET + 1).equals(5 - mask))


async def every_way_to_make_a_ciphertext(dealer):
    try:
        (pile,) = await dealer.shuffle([[1], [2]])
        await dealer.pick({seat: [Offer({"": [1]})] for seat in dealer.seats})
        await dealer.blind([await dealer.noise()])
        hand = (await dealer.show({"Ben": [row[0] for row in pile]}))["Ben"]
        await dealer.set_aside([(card,) for card in hand], Prompt("bury", "Bury.", (), ""), str)
    except SeatsLeft:
        pass
    await dealer.finish("done")
    return ()


@pytest.mark.parametrize("times", [0, 1, -1])
@pytest.mark.parametrize("step", ["shuffle", "pick", "noise", "blind", "set aside"])
def test_adding_it_to_a_ciphertext_is_a_foul(step, times, monkeypatch):
    table = toy_table(2, every_way_to_make_a_ciphertext)
    ben, reencrypted, changed = table.laptop("Ben"), Ciphertext.reencrypted, []

    def with_twin_zero(ciphertext, key, mask):
        keys = ben.run.dealer.keys
        twins = keys["Ben"].twin if key == keys["Ben"].point else total(each.twin for each in keys.values())
        zero, honest = Ciphertext(J, twins), reencrypted(ciphertext, key, mask)
        changed.append(honest)
        return {0: honest, 1: honest + zero, -1: honest + -zero}[times]

    def forge(turn, voice):
        with monkeypatch.context() as patch:
            patch.setattr(Ciphertext, "reencrypted", with_twin_zero)
            return turn.write(voice)

    cheat = Cheat(ben.node, "Ben", doing(step), forge)
    assert table.play() and changed
    fouls = [(left.seat, left.step) for left in table.players["Ada"].seen(SeatLeft)]
    assert fouls == ([("Ben", cheat.step)] if times else [])
