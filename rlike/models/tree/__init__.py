"""Classification and regression trees: R's tree package."""

from rlike.models.tree.fit import tree, tree_control
from rlike.models.tree.pruning import cv_tree, prune_misclass, prune_tree, snip_tree
from rlike.models.tree.result import misclass_tree

__all__ = [
    "cv_tree", "misclass_tree", "prune_misclass", "prune_tree", "snip_tree", "tree", "tree_control",
]  # fmt: skip
