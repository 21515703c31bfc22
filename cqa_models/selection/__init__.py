"""Selectors: each takes a batch, a ranking and the settings, and gives a mask of sentences."""
