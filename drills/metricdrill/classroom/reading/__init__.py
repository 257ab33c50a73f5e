"""Moved to students/ and responses/."""
