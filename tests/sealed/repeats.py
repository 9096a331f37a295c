"""For tests that do the same work many times: it is done once, and remembered.

That is sound because each piece is a pure function: a message names its game, its log and its seat.
"""

from functools import cache

from lanfox.crypto.signing import is_signed
from lanfox.sealed.run import Run


def remember_checks(monkeypatch):
    """The first node to check a message or a signature does so for all."""
    judged, is_fair = {}, Run.is_fair

    def remembered(run, message):
        if message in judged:
            run._judged[message] = judged[message]
        fair = is_fair(run, message)
        judged[message] = run._judged[message]
        return fair

    monkeypatch.setattr(Run, "is_fair", remembered)
    monkeypatch.setattr("lanfox.log.notary.is_signed", cache(is_signed))


def remember_work(monkeypatch):
    """The same, and a seat that plays one opening again doesn't prove it again."""
    written, write = {}, Run.write

    def remembered(run, place, answer):
        if run.turn.doing in ("den", "quote"):  # These depend on the talk too.
            return write(run, place, answer)
        key = run.chain.tip.standing.head, place, answer
        return written.get(key) or written.setdefault(key, write(run, place, answer))

    remember_checks(monkeypatch)
    monkeypatch.setattr(Run, "write", remembered)
