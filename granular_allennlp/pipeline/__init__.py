"""From text to analysis, over any network that turns words into scores."""
