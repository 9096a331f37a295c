"""The one way in which a check fails."""


class Refused(Exception):
    """The bytes break the specification. Inside a message's body, that is a foul."""


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Refused(otherwise)
