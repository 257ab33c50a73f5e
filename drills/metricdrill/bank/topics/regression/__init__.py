"""Chapter 05: Regression and R²."""
