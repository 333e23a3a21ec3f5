"""Speed, as ratios measured side by side. `python -m benchmarks [SECTION...]` prints the tables of docs/speed.md."""
