"""Counts -> what each word goes with more than its near-synonyms do. See docs/method-collocations.md."""

from kbuild.attributes.collocations.finding import PATTERNS, Mates, find_collocations

__all__ = ["PATTERNS", "Mates", "find_collocations"]
