"""Web pages that need no network: the notebooks as a book or as slides, and the revision sheet."""
