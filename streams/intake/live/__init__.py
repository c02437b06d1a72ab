"""Sources that go on: feeds that are followed, and folders that are watched."""
