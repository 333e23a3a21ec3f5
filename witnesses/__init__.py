"""What confirms a golden value besides the reference. None of this is shipped."""
