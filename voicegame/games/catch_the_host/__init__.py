"""Catch the host: Yes or No, with the table asking."""
