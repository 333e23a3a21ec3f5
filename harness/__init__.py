"""A cross-language conformance harness for machine-learning evaluation code."""
