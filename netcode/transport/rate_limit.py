"""How often someone may do something."""

import math

MAX_HOSTS = 1024


class TokenBucket:
    """A token bucket: `burst` at once, and `per_second` in the long run."""

    __slots__ = ("_at", "_burst", "_left", "_per_second")

    def __init__(self, per_second: float, burst: float) -> None:
        self._per_second, self._burst = per_second, burst
        self._left, self._at = burst, -math.inf

    def covers(self, now: float, cost: float = 1) -> bool:
        self._left, self._at = min(self._left + (now - self._at) * self._per_second, self._burst), now
        return self._left >= cost

    def spend(self, now: float, cost: float = 1) -> bool:
        """Returns False, and spends nothing, if there is not enough."""
        covered = self.covers(now, cost)
        if covered:
            self._left -= cost
        return covered


class TokenBuckets:
    """One for each host. Of too many hosts, the one that has spent nothing for longest is forgotten."""

    def __init__(self, per_second: float, burst: float) -> None:
        self._per_second, self._burst = per_second, burst
        self._by_host: dict[str, TokenBucket] = {}

    def covers(self, host: str, now: float) -> bool:
        return host not in self._by_host or self._by_host[host].covers(now)

    def spend(self, host: str, now: float) -> bool:
        allowance = self._by_host.pop(host, None) or TokenBucket(self._per_second, self._burst)
        self._by_host[host] = allowance
        if len(self._by_host) > MAX_HOSTS:
            del self._by_host[next(iter(self._by_host))]
        return allowance.spend(now)
