"""Tagging, inflection, spelling, frequency and embeddings."""
