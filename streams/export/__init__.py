"""Captions and keywords back out to the newsroom: as ninjs, and in a photo's own metadata."""
