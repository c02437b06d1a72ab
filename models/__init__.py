"""What is learned. Plain values in and out, event time only, no unseeded randomness.

A learner is a dataclass whose fields are its stored state, so renaming a field changes the
checkpoint format. Indexes that follow from the fields are rebuilt in `__post_init__`.
"""
