"""The reader: cards, traps, faults and challenges, for any game that is played with them."""
