"""Evaluating and comparing models on a user's own table."""
