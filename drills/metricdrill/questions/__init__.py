"""The question, its marker and its feedback, all as data. Nothing here prints or stores."""
