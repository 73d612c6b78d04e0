"""From sound to utterances: the echo, speech or not, and the end of a turn."""
