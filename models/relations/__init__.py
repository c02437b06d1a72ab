"""Who is linked to whom, and when a link surges."""
