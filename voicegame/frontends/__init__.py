"""The ways to play: by text, by voice and on a page. Each feeds events to the table, and performs its actions."""
