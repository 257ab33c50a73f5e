"""Moved to papers.makeup. This stays until its last importer has followed."""

from .papers.makeup import *  # noqa: F403
