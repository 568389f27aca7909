"""Sentences as data, label encodings, decoders and scorers. No framework is imported here."""
