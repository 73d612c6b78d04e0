"""Game night: short rounds of the other games, and a finale."""
