from io import BytesIO

from msgspec.structs import replace

from lanfox.events import Prompt
from lanfox.games.forest import FOREST, events
from lanfox.games.forest.hands import label_of
from lanfox.sealed.verifier import verify
from tests.games.forest.rigged import Spy, play_on, rigged_table, spy_of
from tests.games.forest.stacked import SEATS, stack
from tests.sealed.table import Table

PILE = stack(
    ada="1b 3b 5b 6b 7b 8b 9b 11b 6k 11k 4m 6m 11m",
    ben="1k 2k 3k 4k 5k 8k 9k 10k 3m 5m 7m 8m 9m",
    decree="2m",
    deck="4b",
)
# Ada takes the decree, wins the trick, and then her Woodcutter draws the 4 of Bells.
UP_TO_THE_BURIAL = "3b 6b 2k 5b"


def points_in(rows):
    return {bytes(point) for row in rows for cell in row for point in (cell.ciphertext.a, cell.ciphertext.b)}


def test_the_opponent_cannot_tell_which_card_a_woodcutter_buried():
    """The new card, the one taken from the decree, or one that was dealt."""
    views = []
    for buried in ("4b", "2m", "11k"):
        table = play_on(rigged_table(PILE, f"{UP_TO_THE_BURIAL} {buried} 4k 6m 7m"))
        assert len(table.players["Ada"].seen(events.CardBuried)) == 1
        # A prompt's key is made from the log's hash, which no two games share.
        told = [replace(e, key="") if isinstance(e, Prompt) else e for e in table.players["Ben"].events]
        views.append((told, [list(map(len, each.sent)) for each in table.laptops]))

        (burial,) = spy_of(table, "Ben").all("set_aside")
        kept, gone = burial["result"]
        assert not points_in(burial["arguments"][0]) & points_in([*kept, gone])
    assert views[0] == views[1] == views[2]


def test_the_place_of_a_card_played_later_does_not_tell_either():
    """Had the rows kept their order, the 11 of Moons would be at one place for each choice."""
    places = set()
    for seed in range(5):
        table = play_on(rigged_table(PILE, f"{UP_TO_THE_BURIAL} 4b 4k 11m", seed, apart=()))
        places.add(spy_of(table, "Ben").all("play")[-2]["result"][0])
    assert len(places) > 2


def test_no_hand_deck_or_buried_card_is_ever_opened():
    """A whole round, and then a resignation with cards in both hands, as the transcript has them."""
    table = Table(FOREST, 2, {"level": "easy"})
    table.play(until=lambda: len(table.players["Ada"].seen(events.TrickWon)) == 16)
    table.leave("Ben")
    table.play()
    spies = []

    def spied(dealer):
        spies.append(Spy(dealer))
        return FOREST.prepare({}, SEATS)(dealer)

    told = verify(BytesIO(table.laptop("Ada").node.transcript()), lambda charter: spied).events
    (spy,) = spies
    assert not spy.all("open_cards") and not spy.all("claim")
    assert [call["arguments"] for call in spy.all("finish")] == [("resigned",)]
    assert not any(
        isinstance(event, events.HandDealt | events.CardDrawn | events.CardBuried) for event in told
    )

    turned = [label_of(call["result"][0]) for call in spy.all("reveal") if call["arguments"][0]]
    assert turned == [event.card for event in told if isinstance(event, events.DecreeTurned)]

    plays = [call for call in spy.all("play") if isinstance(call.get("result"), tuple)]
    laid = [e for e in told if isinstance(e, events.CardPlayed | events.DecreeSwapped)]
    assert [label_of(call["result"][1]) for call in plays] == [
        getattr(e, "decree", None) or e.card for e in laid
    ]

    shown = [cell for call in spy.all("reveal") for row in call["arguments"][1].values() for cell in row]
    draws = sum(len(player.seen(events.CardDrawn)) for player in table.players.values())
    decks = [row for call in spy.all("shuffle") for row in call["result"][0][27:]]
    assert sum(row[0] in shown for row in decks) == draws > 0
