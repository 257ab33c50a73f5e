"""Writing an exam's folders and spreadsheets."""
