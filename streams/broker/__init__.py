"""The runner on Faust and Apache Kafka."""
