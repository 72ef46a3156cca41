"""A client view: the time and the snapshots from which a client drew a frame, so that the server can rebuild it."""

from game.core.kernels import inline
from game.sim.command import Command
from game.sim.limits import SNAPSHOT_TICKS
from netcode.replication.entities import NEVER

SUBTICKS = 256
VIEW_SAMPLES = 32
ALL_SAMPLES = (1 << VIEW_SAMPLES) - 1


class ClientView:
    time: int  # of the pose, in subticks
    lead: int  # the extrapolation offset: the root is drawn so many subticks later
    newest: int  # the tick of the newest sample
    samples: int  # bit n: there was one n * spacing ticks before that
    spacing: int
    complete: bool  # the samples are the server's own, and contain every character
    clamped: bool  # it replaces a view that failed validation


@inline
def claimed_view(view: ClientView, command: Command, tick: int) -> None:
    """Set `view` to what a client's command for `tick` claims."""
    view.time, view.lead = tick * SUBTICKS - command.view_age, command.lead
    view.newest, view.samples, view.spacing = tick - command.newest_age, command.arrived, SNAPSHOT_TICKS
    view.complete = view.clamped = False


@inline
def true_view(view: ClientView, time: int, lead: int, tick: int) -> None:
    """Set `view` to the server's own history at `time`, which is no later than `tick`."""
    view.time, view.lead = time, min(lead, tick * SUBTICKS - time)
    view.newest, view.samples, view.spacing = min((time + lead) // SUBTICKS + 1, tick), ALL_SAMPLES, 1
    view.complete, view.clamped = True, False


@inline
def copy_view(view: ClientView, source: ClientView) -> None:
    view.time, view.lead, view.newest, view.samples = source.time, source.lead, source.newest, source.samples
    view.spacing, view.complete, view.clamped = source.spacing, source.complete, source.clamped


@inline
def samples_of(view: ClientView, sent_mask: int, newest_sent: int) -> int:
    """The view's samples that contained an entity. `sent_mask` has its snapshots up to the tick `newest_sent`."""
    if view.complete:
        return view.samples
    behind = (newest_sent - view.newest) // SNAPSHOT_TICKS
    return view.samples & (sent_mask >> behind) if 0 <= behind < 62 else 0


@inline
def samples_around(view: ClientView, samples: int, time: int) -> tuple[int, int, int]:
    """The ticks of the last two of `samples` up to `time`, and of the first after it. Each may be NEVER."""
    before = early = late = NEVER
    for age in range(VIEW_SAMPLES):
        tick = view.newest - age * view.spacing
        if not samples >> age & 1:
            continue
        if tick * SUBTICKS > time:
            late = tick
        elif early == NEVER:
            early = tick
        else:
            before = tick
            break
    return before, early, late
