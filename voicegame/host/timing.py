"""How long the host waits, in seconds, and how sure it must be. The time to answer a card is a rule of the game."""

NUDGE = 20.0
# After this many nudges the host waits in silence.
NUDGES = 2
CHECK = 8.0
DOZE = 600.0

# From this confidence the host acts, from the next it checks, and below that it asks again.
SURE = 0.7
DOUBTFUL = 0.35
# A fault that rests on the transcript alone needs more.
CONVINCING = 0.5

# From this chance of an act the host obeys without a check. One that is costly to get wrong needs the second.
SURE_ACT = 0.8
SURE_CHANGE = 0.93
# Below this, the game's own reading of the words is the better bet.
LIKELY_ACT = 0.35
