"""The reliable message that tells everyone of the crown and of the leader's bounty."""

from game.protocol.expedition import SeatSlot
from game.protocol.message import Message
from game.sim.prizes.state import Crown


class Prizes(Message, frozen=True):
    """It is sent whenever it changes. It places no player: their map pins do that."""

    crown: Crown = Crown()
    wanted: SeatSlot | None = None  # the leader, who has a bounty on their head
