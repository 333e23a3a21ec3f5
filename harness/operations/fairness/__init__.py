"""Which inputs every correct double-precision port answers alike, and to how many digits."""
