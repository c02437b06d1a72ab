"""From a story's text to sentences, words and names."""
