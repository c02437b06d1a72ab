"""The wirelens command."""
