"""What the desk shows, in SQLite."""
