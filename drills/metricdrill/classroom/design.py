"""Moved to papers.outline. This stays until its last importer has followed."""

from .papers.outline import *  # noqa: F403
