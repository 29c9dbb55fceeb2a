"""From a film to its score, and the score's format."""
