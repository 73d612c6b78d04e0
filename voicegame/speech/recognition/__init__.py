"""From an utterance to words."""
