"""Protocol 1: JSON Lines between the harness and a port."""
