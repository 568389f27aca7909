"""The `granular` command."""
