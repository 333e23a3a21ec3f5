"""Golden files. Loading them needs no NumPy, which keeps the gate quick."""
