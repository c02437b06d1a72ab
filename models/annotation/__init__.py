"""Keywords for a photo."""
