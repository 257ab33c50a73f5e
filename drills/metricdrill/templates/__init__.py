"""One module of numeric templates for each topic, named after it, and the mistakes they share."""
