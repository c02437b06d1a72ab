"""What the network keeps of earlier days and hours, beside each relation's history."""
