"""Chapter 06: Losses."""
