"""Casts as files: read, checked and edited. Only the commands use this, so a match does no I/O."""
