"""What the wire has said, kept beside the checkpoint, for questions, timelines and the briefing."""
