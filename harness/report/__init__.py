"""Results as text for terminals, programs and pages. Whatever a port or a user wrote stays text."""
