"""A token bucket, for limiting a rate. It is told the time."""

from dataclasses import dataclass


@dataclass
class TokenBucket:
    rate: float  # each second
    burst: float
    used: float = 0
    at: float = 0

    def spend(self, now: float) -> bool:
        """Take one, if there is one."""
        if self.borrow(now, 0) or self.used + 1 > self.burst:
            return False
        self.used += 1
        return True

    def borrow(self, now: float, amount: float) -> float:
        """Take it in any case. Returns the seconds until the debt is paid off."""
        self.used, self.at = max(0, self.used - max(0, now - self.at) * self.rate) + amount, now
        return max(0, self.used - self.burst) / self.rate
