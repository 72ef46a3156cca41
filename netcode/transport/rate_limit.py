"""Rate limiting with token buckets."""

import math

MAX_HOSTS = 1024


class TokenBucket:
    """Allows `burst` at once, and `per_second` in the long run."""

    __slots__ = ("_at", "_burst", "_per_second", "_tokens")

    def __init__(self, per_second: float, burst: float) -> None:
        self._per_second, self._burst = per_second, burst
        self._tokens, self._at = burst, -math.inf

    def covers(self, now: float, cost: float = 1) -> bool:
        self._tokens, self._at = min(self._tokens + (now - self._at) * self._per_second, self._burst), now
        return self._tokens >= cost

    def spend(self, now: float, cost: float = 1) -> bool:
        """Returns False, and spends nothing, if there is not enough."""
        covered = self.covers(now, cost)
        if covered:
            self._tokens -= cost
        return covered


class TokenBuckets:
    """A bucket for each host. Beyond `MAX_HOSTS`, the least recently used is evicted."""

    def __init__(self, per_second: float, burst: float) -> None:
        self._per_second, self._burst = per_second, burst
        self._by_host: dict[str, TokenBucket] = {}

    def covers(self, host: str, now: float) -> bool:
        return host not in self._by_host or self._by_host[host].covers(now)

    def spend(self, host: str, now: float) -> bool:
        bucket = self._by_host.pop(host, None) or TokenBucket(self._per_second, self._burst)
        self._by_host[host] = bucket
        if len(self._by_host) > MAX_HOSTS:
            del self._by_host[next(iter(self._by_host))]
        return bucket.spend(now)
