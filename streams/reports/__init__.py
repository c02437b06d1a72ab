"""What an analyst asks of a state or an archive: the network, and the methods' figures."""
