"""Chapter 01: Choosing a metric."""
