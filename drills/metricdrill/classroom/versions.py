"""Moved to papers.versions. This stays until its last importer has followed."""

from .papers.versions import *  # noqa: F403
