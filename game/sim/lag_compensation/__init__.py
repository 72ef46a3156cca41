"""Lag compensation: judging a shot against the targets as its shooter saw them."""
