"""Stems and feedback as HTML, as Markdown and as pictures, for the faces that share them."""
