"""Fox & Chicken on a virtual LAN, played by programs that tell each other their cards, to keep it short."""

from lanfox.games.chicken.roles import Role


class Party:
    def __init__(self, hosts, *options, join=()):
        """Seat the hosts, and start the game."""
        self.hosts = hosts
        self.players = [hosts[0].play("host", "chicken", "--players", len(hosts), *options)]
        self.players[0].wait_for("lobby")
        self.players += [host.play("join", *join) for host in hosts[1:]]
        self.cards = {player.name: Role(player.wait_for("card_dealt")["role"]) for player in self.players}

    def play_until_night(self):
        """Afterwards every seat has its first Night's prompt open."""
        for player in self.players:
            player.answer(lambda prompt: prompt["default"] if prompt["kind"] == "meeting" else None)
        for player in self.players:
            player.wait_for("prompt", kind="night")
        return self

    def finish(self, players=None):
        """Play on, and check that all of them end on one digest, with the Chickens winning."""
        players = players or self.players
        for player in players:
            player.answer(self._hunt_foxes)
        results = [player.wait_for("result") for player in players]
        for player in players:
            player.finish()
        assert {(result["verdict"], result["digest"]) for result in results} == {
            ("chickens", results[0]["digest"])
        }
        return results[0]

    def departures(self, player):
        return {event["seat"]: event["reason"] for event in player.events if event["event"] == "seat_left"}

    def _hunt_foxes(self, prompt):
        if prompt["kind"] == "vote" or (prompt["kind"], self.cards[prompt["seat"]]) == (
            "night",
            Role.ROOSTER,
        ):
            foxes = [
                seat for seat in prompt["options"] if seat in self.cards and self.cards[seat].team == "foxes"
            ]
            return min(foxes, default=prompt["default"])
        return prompt["default"]
