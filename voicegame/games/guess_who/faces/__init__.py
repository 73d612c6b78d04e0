"""Portraits, drawn by code as SVG text."""
