"""One reader for each format. Each gives entries: the fields of a story, not yet checked."""
