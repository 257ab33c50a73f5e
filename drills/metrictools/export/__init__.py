"""The notebooks' stored outputs as web pages that need no network: a book, and slide decks."""
