"""Predicts the shove of the player's own slow shells, so that a blast under their feet is a jump without a correction.

The shell on screen flies at the view time (see slow_bullets.py), which is too late for that. So an unseen copy flies at
the time of the predicted character, tick for tick with the server's.
"""

from collections.abc import Iterator

from game.core.kernels import Table, new_table, sparse_table
from game.planet.bvh import CollisionWorld
from game.protocol.events import SHOT_CYCLE
from game.sim.character.state import Character
from game.sim.combat.projectiles import fly_bullets
from game.sim.combat.state import Bullets, Combat, in_flight, remove_bullets
from game.sim.events import Event, EventKind, EventLog, logged
from game.sim.limits import MAX_CHARACTERS
from game.tuning.tuning import Tuning


class OwnBlasts:
    def __init__(self, slot: int, combat: Combat, packed_tuning: Tuning, collision: CollisionWorld) -> None:
        """`combat` is the player's, whose view of the others the copies fly through."""
        self._combat = combat._replace(bullets=sparse_table(Bullets, 1)[0], log=sparse_table(EventLog, 1)[0])
        self._slot, self._packed_tuning, self._collision = slot, packed_tuning, collision
        self._shells, self._characters = self._combat.bullets, new_table(Character, MAX_CHARACTERS)

    @property
    def any_flying(self) -> bool:
        return self._shells.count > 0

    def copy_last(self, bullets: Bullets) -> None:
        """Follow the bullet that has just been launched, if its blast could shove the player."""
        bullet, shells = bullets.rows[bullets.count - 1], self._shells
        if bullet.definition.blast.shove > 0.0 and bullet.definition.blast.own_share > 0.0:
            shells.rows[shells.count] = bullet
            shells.count += 1

    def fly(self, character: Character) -> Iterator[tuple[Table[Event], bool]]:
        """Step the copies for one tick. Yields each blast that shoves `character`, and whether it is underfoot.

        Only that one is sure enough to be shown early: nobody has had time to step into the shell's way.
        """
        combat = self._combat
        combat.candidates.now, combat.log.count = combat.shooters[self._slot].this_view, 0
        self._characters[self._slot] = character
        fly_bullets(combat, self._characters, self._packed_tuning, self._collision)
        events = logged(combat.log)
        for row, event in enumerate(events):
            if event.kind == EventKind.BLAST and event.push.any():
                is_near = event.distance < self._packed_tuning.weapons.weapons[event.weapon].bullet.blast.underfoot
                yield events[row : row + 1], bool(is_near and row and events[row - 1].kind == EventKind.IMPACT)

    def forget(self, shot: int) -> None:
        """The server says that this one has burst, perhaps on someone whom the copy missed."""
        remove_bullets(self._shells, in_flight(self._shells)["shot"] % SHOT_CYCLE == shot)

    def forget_all(self) -> None:
        self._shells.count = 0
