"""Chooses the best moments of a recording, from the marks on its timeline."""

from typing import NamedTuple

from game.replay.contents import CAPTURE, CROWN, KILL, POT, TimelineMark
from game.replay.recording import Recording
from game.sim.limits import MAX_SEATS, ticks
from game.tuning.watching import Highlights


class Clip(NamedTuple):
    """A stretch of a film, between two moments of a recording, of which both are shown."""

    first: int
    last: int
    marks: tuple[TimelineMark, ...] = ()  # the camera is on each in turn
    caption: str = ""


def highlights(recording: Recording, stretch: tuple[int, int], settings: Highlights) -> list[Clip]:
    """The best clips within `stretch`, in order of time. None overlap, and the last planet's burst ends them."""
    finale = _finale(recording, stretch, settings)
    chosen, room = [*finale], ticks(settings.film_seconds) - sum(clip.last - clip.first for clip in finale)
    marks = [mark for mark in recording.marks if stretch[0] <= mark.moment <= stretch[1] and _worth(mark, settings)]
    feats = [(sum(_worth(mark, settings) for mark in feat), feat) for feat in _feats(marks, recording, settings)]
    while feats and room > 0:
        best = max(feats, key=lambda entry: entry[0])
        feats.remove(best)
        clip = _clip_of(best[1], recording, stretch, settings)
        if all(clip.first > other.last or clip.last < other.first for other in chosen):
            chosen.append(clip)
            room -= clip.last - clip.first
            # A film of one player, or of one kind of deed, would be dull.
            feats = [(worth * settings.repeat ** _likeness(feat[0], best[1][0]), feat) for worth, feat in feats]
    return sorted(chosen, key=lambda clip: clip.first)


def _worth(mark: TimelineMark, settings: Highlights) -> float:
    if mark.kind != KILL:
        return {CAPTURE: settings.capture, CROWN: settings.crown, POT: settings.boss}.get(mark.kind, 0.0)
    if mark.actor is not None and mark.actor < MAX_SEATS and mark.actor != mark.target:
        return settings.creature_kill if mark.minor else settings.kill
    return 0.0 if mark.minor else settings.mishap


def _likeness(first: TimelineMark, second: TimelineMark) -> int:
    return (first.actor == second.actor) + ((first.kind, first.minor) == (second.kind, second.minor))


def _feats(marks: list[TimelineMark], recording: Recording, settings: Highlights) -> list[list[TimelineMark]]:
    """Runs of marks that one player made in quick succession, such as a double kill."""
    feats: list[list[TimelineMark]] = []
    latest: dict[int | None, list[TimelineMark]] = {}
    for mark in marks:
        feat = latest.get(mark.actor) if mark.actor is not None and mark.actor < MAX_SEATS else None
        if (
            feat
            and mark.moment - feat[-1].moment <= ticks(settings.chain_seconds)
            and mark.moment - feat[0].moment <= ticks(settings.longest_chain_seconds)
            and recording.round_at(mark.moment) is recording.round_at(feat[0].moment)
        ):
            feat.append(mark)
        else:
            feats.append([mark])
            latest[mark.actor] = feats[-1]
    return feats


def _clip_of(feat: list[TimelineMark], recording: Recording, stretch: tuple[int, int], settings: Highlights) -> Clip:
    index = recording.round_at(feat[0].moment)
    first = max(feat[0].moment - ticks(settings.before_seconds), index.start, stretch[0])
    last = min(feat[-1].moment + ticks(settings.after_seconds), index.end - 1, stretch[1])
    best = max(feat, key=lambda mark: _worth(mark, settings))
    more = sum(mark.kind == KILL for mark in feat if mark is not best)
    extra = f" and {more} more" if best.kind == KILL else f", and felled {more}"
    return Clip(first, last, tuple(feat), best.text + (extra if more else ""))


def _finale(recording: Recording, stretch: tuple[int, int], settings: Highlights) -> list[Clip]:
    for index in reversed(recording.rounds):
        header = recording.round_header(index)
        departure = recording.segment(index, len(index.segments) - 1).departure or header.end_tick
        if departure and settings.burst_seconds:
            first = index.start + departure - header.first_tick
            last = first + ticks(settings.burst_seconds)
            if max(index.start, stretch[0]) <= first and last <= min(index.end - 1, stretch[1]):
                return [Clip(first, last)]
    return []
