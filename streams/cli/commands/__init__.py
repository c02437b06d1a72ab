"""The analyst's commands. Each imports its work late, so that --help is quick."""
