"""What stands behind the desk: the embedded runner, or Kafka."""
