"""Running a port against cases, and saying what its answers mean."""
