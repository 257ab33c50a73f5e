"""Chapter 03: Thresholds, curves and costs."""
