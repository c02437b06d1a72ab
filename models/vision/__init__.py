"""From a photo's bytes to pixels and visual features."""
