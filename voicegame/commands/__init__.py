"""One module for each subcommand. Only here are the other parts wired together."""
