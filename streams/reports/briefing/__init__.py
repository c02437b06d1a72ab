"""The briefing: a span's top threads, the watchlist's news and what changed, in stories' words."""
