"""Guess Who for the table: everybody hunts the computer's card."""
