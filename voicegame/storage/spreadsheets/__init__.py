"""Casts and cards, read from spreadsheets as people save them."""
