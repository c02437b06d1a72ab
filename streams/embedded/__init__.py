"""The runner that needs no broker."""
