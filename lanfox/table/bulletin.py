"""Each node's latest signed post, and the map of links that the posts add up to."""

from collections.abc import Collection, Iterable
from typing import Any

from msgspec.structs import replace

from lanfox import wire
from lanfox.crypto.signing import Signer, is_signed
from lanfox.table.frames import MAX_COUNT, MAX_VISITORS, Post, SignedPost

_LABEL = "table post"


def is_newer(one: SignedPost, other: SignedPost | None) -> bool:
    """The signature breaks a tie, so that all nodes settle on the same post."""
    return other is None or (one.post.serial, one.signature) > (other.post.serial, other.signature)


class Bulletin:
    def __init__(self, table: bytes, signer: Signer) -> None:
        self._table, self._signer = table, signer
        self.mine = Post(signer.key)
        self._others: dict[bytes, SignedPost] = {}
        self._signed: SignedPost | None = None

    def __getitem__(self, key: bytes) -> Post:
        """An empty post for a node that we haven't heard from."""
        if key == self.mine.key:
            return self.mine
        return self._others[key].post if key in self._others else Post(key)

    def others(self) -> list[Post]:
        return [signed.post for signed in self._others.values()]

    def all_signed(self) -> list[SignedPost]:
        if self._signed is None or self._signed.post is not self.mine:
            signature = self._signer.sign(_LABEL, self._table, wire.encode(self.mine))
            self._signed = SignedPost(self.mine, signature)
        return [self._signed, *self._others.values()]

    def revise(self, **changes: Any) -> bool:
        """Change this node's post. Returns whether that made any difference."""
        if replace(self.mine, **changes) == self.mine:
            return False
        self.mine = replace(self.mine, serial=self.mine.serial + 1, **changes)
        return True

    def accept(self, signed: SignedPost) -> bool:
        """Returns whether it was news. Raises Malformed if it is forged."""
        post = signed.post
        ours = post.key == self.mine.key
        if not is_newer(signed, self.all_signed()[0] if ours else self._others.get(post.key)):
            return False
        if not is_signed(post.key, signed.signature, _LABEL, self._table, wire.encode(post)):
            raise wire.Malformed("a post with a false signature")
        if ours:  # from before a restart: outbid it
            self.mine = replace(self.mine, serial=min(post.serial + 1, MAX_COUNT))
        else:
            self._others[post.key] = signed
        return True

    def forget_visitors(self, members: Collection[bytes]) -> None:
        """Keep a bounded number of posts from nodes without a seat, the reachable ones for choice."""
        visitors = [key for key in self._others if key not in members]
        if len(visitors) > MAX_VISITORS:
            reachable = self.reachable()
            for key in sorted(visitors, key=reachable.__contains__)[:-MAX_VISITORS]:
                del self._others[key]

    def reachable(self, avoiding: Collection[bytes] = ()) -> set[bytes]:
        """This node, and all that some chain of links leads to. A dead node's own post is never consulted."""
        return self._spread(self.mine.key, avoiding)

    def first_hops(self) -> dict[bytes, bytes]:
        """For each node that can be reached, the neighbour with which a shortest chain to it begins."""
        hops = {key: key for key in self.mine.links}
        for key in (queue := list(hops)):
            fresh = [each for each in self[key].links if each not in hops and each != self.mine.key]
            hops |= dict.fromkeys(fresh, hops[key])
            queue += dict.fromkeys(fresh)
        return hops

    def dependants(self, among: Iterable[bytes], avoiding: Collection[bytes] = ()) -> set[bytes]:
        """Those that would be cut off from most of the others if this node went."""
        me = self.mine.key
        keys = self.reachable(avoiding).intersection(among) - {me}
        groups: list[set[bytes]] = []
        for key in sorted(keys):
            groups.append(self._spread(key, (me, *avoiding)) & keys)
            if groups[-1] == keys:  # on a healthy network, at the first try
                break
        return keys - max(groups, key=len, default=set())

    def _spread(self, start: bytes, avoiding: Collection[bytes]) -> set[bytes]:
        found, frontier = {start}, [start]
        while frontier:
            fresh = set(self[frontier.pop()].links).difference(found, avoiding)
            found |= fresh
            frontier += fresh
        return found
