"""What `--auto` prints while a bot plays the seat: a few lines, and no secret."""

from lanfox.actions import Choose
from lanfox.events import Error, Prompt, Result, Started
from lanfox.table.events import Lobby
from lanfox.table.ports import Table
from lanfox.text import listed
from lanfox.ui.errand import Errand
from lanfox.ui.narrator import table_news
from lanfox.ui.notices import address_marks, address_news, lobby_news
from lanfox.ui.sitting import ADMIT, OpenTable


async def run(sit: OpenTable) -> None:
    lobby, errand = None, Errand()
    async with sit() as table:
        async for event in table.events():
            done = errand.is_done_after(event)
            match event:
                case Lobby():
                    lines = lobby_news(lobby, event) if lobby else _arrival(event)
                    lobby = event
                case Started(seats):
                    lines = [f"The game has started, with {listed(seats)}.", *table_news(event)]
                case Prompt() if event.kind == ADMIT:
                    lines = decline(table, event)
                case Error(message):
                    lines = [message]
                case _:
                    lines = table_news(event)
            for line in lines:
                print(line, flush=True)
            if done and isinstance(event, Result):
                print(f"Digest: {event.digest}", flush=True)
                return


def decline(table: Table, prompt: Prompt) -> list[str]:
    table.act(Choose(prompt.id, prompt.default))
    return [f"{prompt.text} With --auto, the answer is no."]


def _arrival(lobby: Lobby) -> list[str]:
    if not lobby.addresses:
        return []
    seated = f"Seated at {lobby.table}. Others can type: lanfox join {lobby.addresses[0]}"
    return [seated, *address_news(address_marks(lobby))]
