"""An interview that makes a cast for Guess Who."""
