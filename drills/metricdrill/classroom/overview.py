"""Moved to practice. This stays until its last importer has followed."""

from .practice import *  # noqa: F403
