"""Movement upgrades and their pairs, through a server and a link."""

from game.client.prediction.controls import Control
from game.protocol.expedition import Choose, Decline, Rest
from game.server.ai_interface import NullAi
from game.sim.expedition import upgrades
from game.sim.expedition.inventory import Inventory, Savings
from game.sim.net_state import Trick
from game.view.tricks.watcher import TrickWatcher
from tests.support.stepper import Match

BUILD = dict.fromkeys(["dash", "parasol", "second_jump", "stout_heart", "quick_hands", "long_cable"], 2)


def test_tricks_are_predicted_exactly_and_shown_once_and_choices_reach_the_server():
    match = Match(controller=NullAi())
    player, watcher, seen = match.join(link="average", fps=30.0), TrickWatcher(), []
    world, expedition, slot = match.world, match.world.expedition, player.slot
    match.place(player, world.planet.zones[0].position, world.planet.zones[1].position)
    upgrades.set_inventory(world, expedition, slot, Inventory.of(Savings(0, BUILD, list(BUILD))))
    match.run(0.8)
    player.watch = lambda _: seen.extend(posed.net_state.trick for posed in watcher.performers(player.scene))
    prediction = player.client.play.prediction
    corrections, player.controls.forward = prediction.corrections, 1.0
    for key, seconds in (Control.FIRE, 0.3), (Control.JUMP, 0.3), (Control.JUMP, 0.3), (Control.CROUCH, 0.1):
        player.controls.pressed.add(key)
        match.run(seconds)
    player.controls.held = {Control.JUMP}
    match.run(0.4)
    player.controls.held, player.controls.forward = set(), 0.0
    match.run(1.2)
    assert seen == [Trick.AIR_JUMP, Trick.QUICK_CHANGE, Trick.KITE, Trick.STOMP]
    assert prediction.corrections == corrections

    offered = expedition.inventories[slot].with_slots(4).with_offer(expedition.rules.catalogue, 1)
    expedition.inventories[slot] = offered.with_offer(expedition.rules.catalogue, 2)
    player.controls.orders += [Rest(["dash", "parasol"]), Decline(offered.offer)]
    match.run(0.5)
    key = player.scene.expedition.inventory_update.inventory.offer[0]
    player.controls.orders.append(Choose(key, "stout_heart"))
    match.run(0.8)
    assert set(player.scene.players[slot].upgrades) == {"second_jump", "quick_hands", "long_cable", key}
    assert (prediction.state.perks.dash_speed, prediction.state.perks.health) == (0, 0)
