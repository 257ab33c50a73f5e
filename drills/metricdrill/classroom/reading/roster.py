"""Moved to .students.roster. This stays until its last importer has followed."""

from ..students.roster import *  # noqa: F403
