"""An offline game host that talks and listens: guessing games and word games, played aloud."""
