"""Topics of the wire, learned online."""
