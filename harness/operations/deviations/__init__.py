"""The named deviations, by the part of the reference that they change."""
