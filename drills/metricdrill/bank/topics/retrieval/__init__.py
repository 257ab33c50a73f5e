"""Chapter 07: Ranked retrieval."""
