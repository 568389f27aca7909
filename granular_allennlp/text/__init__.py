"""From characters to words, their features and their windows."""
