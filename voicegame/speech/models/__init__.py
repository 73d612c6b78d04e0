"""Fetches the speech models, and keeps them."""
