"""How a planet went for everyone, and after the last one, who has won the expedition."""

from game.client.expedition.frame import ExpeditionFrame
from game.client.frame import Scene
from game.protocol.expedition import Result, Results
from game.sim.expedition.planet_names import planet_name
from game.sim.rules.teams import Sides, suit_of
from game.view.hud.drawing.canvas import Canvas
from game.view.hud.drawing.style import CREAM, DANGER, GOLD, GOOD, MUTED
from game.view.hud.drawing.widgets import HUGE, SMALL
from game.view.hud.panels.scoreboard import draw_everyone
from game.view.hud.panels.standings import Cells, Entry, lines_of
from game.view.menus.gui import Rect
from game.view.travel.ending import title_of

_HEADINGS = ("Ship", "Banked", "Zones", "Kills", "Crown", "Lost", "Planet", "Total")


def draw_results(canvas: Canvas, body: Rect, scene: Scene, expedition: ExpeditionFrame) -> None:
    results, planets = expedition.results, expedition.rules.expedition.planets
    final, name = results.last_planet, planet_name(scene.planet.spec).upper()
    over = "THE EXPEDITION IS OVER" if final else f"{name}, PLANET {expedition.planet_number} OF {planets}, IS GONE"
    canvas.text(body.x, body.y + 12, over, SMALL, MUTED)
    is_lost = expedition.ending is not None and expedition.ending.fate.is_loss
    title = _verdict(scene, expedition, results)
    canvas.text(body.x, body.y + 50, title, canvas.fitted(title, HUGE, body.width), DANGER if is_lost else GOLD)
    teams = dict(results.teams) if expedition.mode == Sides.TEAMS else {}
    lines = lines_of([_entry(row, final) for row in results.rows], teams)
    room = body.x, body.y + 92, body.width, body.height - 92
    draw_everyone(canvas, room, _HEADINGS, lines, scene.slot, ranked_by=7 if final else 6)


def headline(scene: Scene, results: Results) -> str:
    """One sentence on how the round ended for the player."""
    own = next((row for row in results.rows if row.slot == scene.slot), None)
    if own is None:
        return ""
    if own.boarded:
        is_lost = scene.expedition and scene.expedition.ending and scene.expedition.ending.fate.is_loss
        if is_lost:
            return f"You banked {own.banked}, and that stays yours."
        return f"You got away, and banked {own.banked} in all."
    upgrades = f"{own.upgrades_lost} upgrade{'s' * (own.upgrades_lost != 1)}"
    lost = [text for count, text in ((own.lost, f"{own.lost} cargo"), (own.upgrades_lost, upgrades)) if count]
    return f"You missed the ship, and lost {' and '.join(lost)}." if lost else "You missed the ship and its bonus."


def _verdict(scene: Scene, expedition: ExpeditionFrame, results: Results) -> str:
    if not (results.rows or results.teams):
        return ""
    if expedition.ending and expedition.mode == Sides.CO_OPERATIVE:
        is_lost = expedition.ending.fate.is_loss
        return f"Lost: {title_of(scene, expedition.ending)[0].lower()}" if is_lost else "Your crew wins the expedition!"
    if expedition.mode == Sides.CO_OPERATIVE:
        return f"Together you scored {sum(points for _, points in results.teams)}"
    if not results.decided:
        return "A draw"
    prize = "the expedition" if results.last_planet else "the planet"
    if results.teams:
        team, _ = results.teams[0]
        own = scene.slot in scene.players and scene.players[scene.slot].team == team
        return f"Your team wins {prize}!" if own else f"Team {suit_of(team)} wins {prize}"
    winner = results.rows[0]
    return f"You win {prize}!" if winner.slot == scene.slot else f"{winner.name} wins {prize}"


def _entry(row: Result, final: bool) -> Entry:
    ship = ("Aboard", GOOD) if row.boarded else ("Missed", MUTED if row.slot is None else DANGER)
    sources = [(str(n), CREAM if n else MUTED) for n in (row.zone_points, row.bounty_points, row.crown_points)]
    cells: Cells = [ship, row.banked, *sources, (str(row.lost), DANGER if row.lost else MUTED), row.score, row.total]
    return Entry(row.name, row.team, row.slot, row.total if final else row.score, cells)
