"""A fictional wire, and the pictures that go with it."""
