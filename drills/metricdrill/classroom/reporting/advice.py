"""Moved to .report.advice. This stays until its last importer has followed."""

from ..report.advice import *  # noqa: F403
