"""The drill in a terminal. It prints plain text and a little colour, and starts quickly."""
