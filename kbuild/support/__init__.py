"""Files, paths, caches, progress and the manifest: nothing about words."""
