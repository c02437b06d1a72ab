"""Measures of how close a prediction came."""
