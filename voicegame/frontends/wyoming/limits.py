"""How much a connection may ask of the game, and how long a speaker is waited for. Times are in seconds."""

CONNECTIONS, CONNECTIONS_EACH = 32, 16
# Microphones that are heard at once.
STREAMS = 3
# Each of a message's three parts: its header, its data and its sound.
MESSAGE_BYTES = 1 << 18
# The most text that the voice speaks for anyone but the host, and the most replies that may wait for the voice.
LETTERS, REPLIES = 2000, 8
# For one message to arrive or to be taken, and for a whole connection.
MESSAGE_SECONDS, CONNECTION_SECONDS = 10.0, 300.0
STREAM_SECONDS = 120.0
# For a peer that has been refused to stop writing.
LAST_WORDS_SECONDS = 0.5

# The silence that ends a stream after the wake word, and at a prompt that has no timer.
QUIET_AFTER_WAKE, QUIET = 8.0, 30.0
# A speaker that has not listened again this long after its reply should have ended has dropped out.
OVERDUE = 15.0
# Turns in a row that were not for the host, after which it lets the speaker go.
IGNORED = 3
