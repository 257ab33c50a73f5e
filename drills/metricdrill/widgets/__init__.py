"""What the notebook's quiz, its projector and its exercises are made of."""
