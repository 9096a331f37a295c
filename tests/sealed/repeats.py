"""For tests that play the same opening many times: identical work is done once, and remembered."""

from functools import cache

from lanfox.crypto.signing import is_signed
from lanfox.sealed.run import Run


def remember_work(monkeypatch):
    """Sound because each is a pure function: a message names its game, its log and its seat."""
    judged, written, is_fair, write = {}, {}, Run.is_fair, Run.write

    def remembered_judgement(run, message):
        if message in judged:
            run._judged[message] = judged[message]
        fair = is_fair(run, message)
        judged[message] = run._judged[message]
        return fair

    def remembered_message(run, place, answer):
        if run.turn.doing in ("den", "quote"):  # These depend on the talk too.
            return write(run, place, answer)
        key = run.chain.tip.standing.head, place, answer
        return written.get(key) or written.setdefault(key, write(run, place, answer))

    monkeypatch.setattr(Run, "is_fair", remembered_judgement)
    monkeypatch.setattr(Run, "write", remembered_message)
    monkeypatch.setattr("lanfox.log.notary.is_signed", cache(is_signed))
