"""The build: its settings, its stages, and what a rebuild can skip."""
