"""The protocols that this lanfox knows. protocol/version-1.md lists what differs in the older one."""

PROTOCOL = 2  # of every link, and of each new table and tournament
KNOWN_PROTOCOLS = (1, 2)  # a game or a tournament keeps the rules that it began with
