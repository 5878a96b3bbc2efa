"""The `step` command: one thin module for each subcommand."""
