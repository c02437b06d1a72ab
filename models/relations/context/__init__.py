"""Why names are linked: NELasso (Tariq, 2016, section 4.4) and its word groups."""
