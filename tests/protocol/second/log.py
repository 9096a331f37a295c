"""protocol/log.md, as it is written, but for its limits on sizes and texts."""

import msgpack

from tests.protocol.second.cryptography import Body, H, check_signature, frame, require

enc = msgpack.packb


class Unfinished(Exception):
    pass


def decode(data):
    require(enc(record := msgpack.unpackb(data)) == data, "not the shortest encoding")
    return record


def head_of(entry):
    if entry[0] == "step":
        return H("step", entry[1], *(enc(signed[1]) for signed in entry[2]))
    return H("change", entry[1], enc(entry[2]))


class Charter:
    def __init__(self, signed):
        charter, signatures = signed
        protocol, self.game, settings, _, chairs = charter
        require(protocol == 1, "another protocol")
        self.id, self.settings = H("charter", enc(charter)), dict(settings)
        self.names, self.keys = [chair[0] for chair in chairs], [chair[1] for chair in chairs]
        for key, signature in zip(self.keys, signatures, strict=True):
            check_signature(key, signature, "charter signature", self.id)

    def statement(self, signed, *tags):
        """The place, and the fields after it."""
        outer, (tag, game, place, *fields), signature = signed
        require(outer == "signed" and (tag in tags or not tags), "another kind of statement")
        require(game == self.id and place in range(len(self.keys)), "another game")
        check_signature(self.keys[place], signature, "statement", enc(signed[1]))
        return place, *fields

    def departure(self, evidence):
        if evidence[0] != "clash":
            return [self.statement(evidence, "leave")[0], "left"]
        tag = evidence[1][1][0]
        one, other = (self.statement(signed, tag) for signed in evidence[1:])
        if tag == "handover":
            views = [set(map(tuple, each[1])) for each in (one, other)]
            clash = len(one[1]) == len(other[1]) or not (views[0] <= views[1] or views[1] <= views[0])
        else:
            clash = tag == "message" and one[1:3] == other[1:3]
        require(clash and one[0] == other[0] and one != other, "no clash")
        return [one[0], "cheated"]


class Log:
    def __init__(self, transcript):
        file = Body(transcript)
        require(file.take(20) == b"lanfox transcript 1\n", "another format")
        records = []
        while file.left:
            records.append(decode(file.take(file.number(2**32, 4))))
        signed, *self.entries, (tag, self.finished) = records
        require(tag == "end", "no ending")
        self.charter = Charter(signed)
        self.epoch, self.confirmed, self.length, self.head = 0, 0, 0, self.charter.id
        self.roster = self.earlier_roster = list(range(len(self.charter.keys)))
        self.gone = []

    def remove(self, places):
        self.roster = [place for place in self.roster if place not in places]

    def bodies(self, messages):
        here = [self.epoch, self.length, self.head]
        for signed in messages:
            place, *where, body = self.charter.statement(signed, "message")
            require(where == here, "signed for another place in the log")
            yield place, Body(body, frame("context", self.charter.id, *here, place))

    def next(self, speakers):
        """The next entry's bodies, or None if it is a change."""
        if self.length == len(self.entries):
            raise Unfinished
        entry = self.entries[self.length]
        require(entry[1] == self.head, "it follows another log")
        if entry[0] == "step":
            bodies = list(self.bodies(entry[2]))
            require([place for place, _ in bodies] == speakers, "the wrong seats speak")
            self.confirmed = self.length + 1 if speakers == self.roster else self.confirmed
        else:
            bodies = self._change(*entry)
        self.length, self.head, self.earlier_roster = self.length + 1, head_of(entry), self.roster
        return bodies

    def _change(self, tag, before, gone, evidence, handovers):
        new = [item for item in gone if item not in self.gone]
        places = {place for place, _ in gone}
        require(tag == "change" and gone == sorted(self.gone + new) and new, "rule 1")
        require(len(set(map(tuple, gone))) == len(gone) and max(places) < len(self.charter.keys), "rule 1")
        require([*map(self.charter.departure, evidence)] == [g for g in new if g[1] != "dropped"], "rule 2")
        signers, views, standings = zip(
            *(self.charter.statement(h, "handover") for h in handovers), strict=True
        )
        require(list(signers) == sorted(set(signers)) and all(view == gone for view in views), "rule 3")
        staying = set(self.roster) - places
        require(staying and staying <= set(signers) <= set(self.earlier_roster) - places, "rule 4")
        require(max(standings) == [self.epoch, self.confirmed, self.length, self.head], "rule 5")
        by_vote = any({why for p, why in gone if p == place} == {"dropped"} for place in self.roster)
        require(not by_vote or 2 * len(staying) > len(self.roster), "rule 6")
        self.epoch, self.gone = len(gone), gone
