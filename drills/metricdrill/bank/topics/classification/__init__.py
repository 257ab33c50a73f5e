"""Chapter 02: The confusion matrix."""
