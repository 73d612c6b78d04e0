"""Forbidden Guess Who: Guess Who, with the bell of Yes or No."""
