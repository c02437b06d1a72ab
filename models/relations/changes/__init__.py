"""What changed in the network between two times."""
