"""The shell with its real threads, disk and TLS links."""

import threading
from functools import partial

from lanfox.events import Prompt, Result
from lanfox.net.lan import Lan
from lanfox.sealed.node import Node
from lanfox.table.events import Lobby
from lanfox.table.plan import TablePlan
from lanfox.table.service import TableService
from lanfox.table.transcripts import verify_file
from tests.simulator.world import Face
from tests.table.parlour import PARLOUR, Glutton, eagerly


def service(home, name, **options):
    return TableService(home, partial(Lan, interface="127.0.0.1"), name, paced=False, port=0, **options)


async def test_two_copies_in_one_data_folder_play_and_one_resumes(tmp_path):
    ada = Face(service(tmp_path, "Ada").host(TablePlan(PARLOUR, players=3, bots=1)), stay=False)
    address = (await ada.sees(Lobby)).addresses[0]
    ben = Face(service(tmp_path, "Ben").join(address), stay=False)
    await ben.sees(Prompt)
    ben.task.cancel()
    await ben.news.until(ben.task.done)
    again = service(tmp_path, None)
    (interrupted,) = again.interrupted()
    ben = Face(again.resume(interrupted), stay=False)
    for face in (ada, ben):
        face.answer_with(eagerly)
    results = [await face.sees(Result) for face in (ada, ben)]
    for face in (ada, ben):
        await face.task
    digests = [verify_file(game.path).digest.hex() for game in again.past_games()]
    assert digests == [result.digest for result in results] == [digests[0]] * 2


async def test_neither_the_node_nor_a_bot_runs_on_the_event_loop(tmp_path, monkeypatch):
    threads = set()

    def noting(method):
        return lambda *arguments: threads.add(threading.current_thread()) or method(*arguments)

    for kind, name in [(Node, "work"), (Glutton, "see"), (Glutton, "choose")]:
        monkeypatch.setattr(kind, name, noting(getattr(kind, name)))
    face = Face(service(tmp_path, "Ada", auto=True).solo(TablePlan(PARLOUR)), stay=False)
    await face.task
    assert face.all(Result) and len(threads) == 2 and threading.current_thread() not in threads
