"""Chapter 11: Generated text."""
