"""The states of one laptop in a room, and every way between them. docs/contributing.md draws this table."""

from enum import StrEnum, auto


class Phase(StrEnum):
    SEEKING = auto()  # between lobbies: looking for a host, or waiting to become one
    GUEST = auto()
    HOSTING = auto()
    PLAYING = auto()
    WATCHING = auto()
    RESULT = auto()  # its player is still looking at the end of their game
    LEFT = auto()


class Trigger(StrEnum):
    LOBBY_FOUND = auto()
    ELECTED = auto()
    HOST_LOST = auto()
    OUTRANKED = auto()  # by the lobby of a laptop that has been in the room longer
    SEATED = auto()  # a charter that we signed has started
    GAME_FOUND = auto()  # one that is played without us
    GAME_ENDED = auto()
    CALLED_OFF = auto()  # too few were left to begin
    GAME_LOST = auto()  # nobody within reach plays it any more
    REMATCH = auto()
    LEAVE = auto()


_TO_A_GAME = {Trigger.SEATED: Phase.PLAYING, Trigger.GAME_FOUND: Phase.WATCHING}
_OUT = {Trigger.LEAVE: Phase.LEFT}

TRANSITIONS: dict[Phase, dict[Trigger, Phase]] = {
    Phase.SEEKING: {Trigger.LOBBY_FOUND: Phase.GUEST, Trigger.ELECTED: Phase.HOSTING, **_TO_A_GAME, **_OUT},
    Phase.GUEST: {Trigger.HOST_LOST: Phase.SEEKING, **_TO_A_GAME, **_OUT},
    Phase.HOSTING: {Trigger.OUTRANKED: Phase.SEEKING, **_TO_A_GAME, **_OUT},
    Phase.PLAYING: {Trigger.GAME_ENDED: Phase.RESULT, Trigger.CALLED_OFF: Phase.SEEKING, **_OUT},
    Phase.WATCHING: {Trigger.GAME_ENDED: Phase.SEEKING, Trigger.GAME_LOST: Phase.SEEKING, **_OUT},
    Phase.RESULT: {Trigger.REMATCH: Phase.SEEKING, **_OUT},
    Phase.LEFT: {},
}
