"""Chapter 09: Guardrails, slices and the contract."""
