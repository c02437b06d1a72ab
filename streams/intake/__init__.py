"""From files and bytes to stories and their photos."""
