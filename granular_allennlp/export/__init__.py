"""From an AllenNLP archive to a bundle: the one place that knows both halves."""
