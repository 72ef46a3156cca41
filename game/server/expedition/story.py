"""Tells an expedition's story in a few lines, for its ending and its results file."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from game.protocol.expedition import MAX_STORY_LINE, Ending
from game.server.expedition.tally import Tally
from game.server.players.seats import Seat, Seats
from game.sim.boss.status import BossStatus
from game.sim.expedition.fate import Fate
from game.sim.expedition.planet_names import planet_name
from game.sim.expedition.state import ExpeditionState
from game.sim.rules.teams import Sides, suit_of
from game.sim.world import World

_MOST_CHAPTERS = 3  # a longer expedition tells only its last planets
_FEATS = {
    "banked": "{} banked the most, {:,}",
    "revives": "{} revived the most mates, {:,}",
    "kills": "{} felled the most rivals, {:,}",
}


@dataclass(frozen=True)
class Chapter:
    """One planet that was played to its end."""

    lines: list[str]
    feats: dict[str, Counter[str]]  # by a field of `Score`, and then by a player's name


def chapter_of(world: World, expedition: ExpeditionState, tally: Tally) -> Chapter:
    name, players = planet_name(world.planet.spec), list(tally.planet.players)
    escape = _escape(expedition.boardings, max(len(expedition.round_stats), expedition.boardings))
    if expedition.quota:
        fuel, quota = expedition.ledger.banked, expedition.quota.needed
        line = f"On {name} the crew raised {fuel:,} fuel for a quota of {quota:,}, and {escape}."
    else:
        teams, best = tally.planet.teams, max((tally.planet.teams or tally.planet.players).values(), default=0)
        leader = tally.planet.winner and f"{'Team ' * bool(teams)}{tally.planet.winner}"
        line = f"{leader} took {name} with {best:,}, and {escape}." if leader else f"{name} was a draw, and {escape}."
    feats = {feat: Counter({seat.name: getattr(seat.tally, feat) for seat in players}) for feat in _FEATS}
    if crowned := next((seat for seat in players if seat.tally.crown_points), None):
        line += f" {crowned.name} won the crown."
    return Chapter([line, *_boss_lines(expedition.boss, players)], feats)


def ending_of(fate: Fate, chapters: Sequence[Chapter], tally: Tally, seats: Seats, sides: Sides) -> Ending:
    ranking, present = tally.expedition, set(seats)
    won = [
        seat
        for seat in ranking.players
        if sides is Sides.CO_OPERATIVE or ranking.winner == (suit_of(seat.team) if ranking.teams else seat.name)
    ]
    story = [line for chapter in chapters[-_MOST_CHAPTERS:] for line in chapter.lines]
    if len(ranking.players) > 1 and (feats := "; ".join(_feats(chapters))):
        story.append(f"{feats}.")
    winners = [] if fate.is_loss else [seat.slot for seat in won if seat in present]
    return Ending(fate, winners, [line[:MAX_STORY_LINE] for line in story])


def _boss_lines(boss: BossStatus | None, players: Sequence[Seat]) -> Iterator[str]:
    if boss and boss.fight_seconds is not None:
        victors = [seat.name for seat in players if seat.slot == boss.victor]  # two, if the slot has changed hands
        feat = f"{victors[0]} potted the Eight Ball" if len(victors) == 1 else "The Eight Ball was potted"
        yield f"{feat} after {boss.fight_seconds:.0f} s."
    elif boss:
        yield "Nobody potted the Eight Ball."


def _escape(aboard: int, players: int) -> str:
    if not aboard:
        return "nobody boarded"
    return "everyone boarded" if aboard == players else f"{aboard} of {players} boarded"


def _feats(chapters: Sequence[Chapter]) -> Iterator[str]:
    for feat, text in _FEATS.items():
        totals = sum((chapter.feats[feat] for chapter in chapters), Counter[str]())
        yield from (text.format(name, count) for name, count in totals.most_common(1) if count > 1)
