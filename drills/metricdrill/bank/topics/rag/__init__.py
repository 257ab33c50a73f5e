"""Chapter 11: RAG, judges and preferences."""
