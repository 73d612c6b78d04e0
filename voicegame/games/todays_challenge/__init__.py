"""Today's challenge: one solo run of Yes or No, the same in every home."""
