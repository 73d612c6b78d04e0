"""Reads and words questions about any cast."""
