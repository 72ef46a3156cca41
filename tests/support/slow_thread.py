"""A `Background` for a manual clock, on which slow work takes as long as a test likes."""

from concurrent.futures import Future


class SlowThread:
    """Does each piece of work only when it is told to."""

    def __init__(self):
        self.jobs, self.is_slow = [], False

    def __call__(self, work):
        self.jobs.append((work, future := Future()))
        if not self.is_slow:
            self.finish()
        return future

    def finish(self):
        while self.jobs:
            work, future = self.jobs.pop(0)
            future.set_result(work())
