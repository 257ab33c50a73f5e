"""Chapter 08: Benchmarks."""
