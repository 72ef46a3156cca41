"""Opens the audit of a player's death, as they would."""

from game.client.prediction.controls import Control


def ask_for_audit(player, seconds):
    """Wait for their death, and press its key."""
    match = player.match
    match.run_until(lambda: (player.scene.spectator or player.scene.hud).respawn_seconds is not None, seconds)
    match.run(0.5)
    assert player.scene.kill_audit is None, "it never opens unasked"
    player.controls.pressed.add(Control.TOGGLE_AUDIT)
    match.run_until(lambda: player.scene.kill_audit, 1.0)
    return player.scene.kill_audit
