"""Chapter 12: RAG, judges and preferences."""
