"""Generates the files in golden/ and the reference pages in docs/. None of this is shipped."""
