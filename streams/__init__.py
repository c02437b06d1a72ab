"""What moves: records, intake, the stages, and the two runners that drive them."""
