"""Chapter 10: Exam review."""
