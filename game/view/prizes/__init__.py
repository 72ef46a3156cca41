"""The crown and the leader's bounty as they are seen and heard, and the receipt for points."""
