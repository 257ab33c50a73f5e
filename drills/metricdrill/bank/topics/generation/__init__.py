"""Chapter 10: Generated text."""
