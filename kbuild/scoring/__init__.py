"""A score for each sense in attitude, formality, force, concreteness, floridity and familiarity."""

from kbuild.scoring.clusters import score_clusters, score_vocabulary
from kbuild.scoring.scorer import Scorer

__all__ = ["Scorer", "score_clusters", "score_vocabulary"]
