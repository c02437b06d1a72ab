"""The records that enter, cross and leave the pipeline."""
