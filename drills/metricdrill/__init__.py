"""An exam drill whose wrong answers are real, named mistakes."""
