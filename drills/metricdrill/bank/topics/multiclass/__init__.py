"""Chapter 04: Many classes."""
