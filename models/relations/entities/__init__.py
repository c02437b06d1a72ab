"""From the names in a story to the nodes of the network."""
