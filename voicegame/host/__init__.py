"""What every game shares: a state and an event go in, a new state and actions come out. Pure."""
