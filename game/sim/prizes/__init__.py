"""What players fight over: the zones' crystals, bounties and the crown."""
