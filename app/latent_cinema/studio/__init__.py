"""The artist's tools: curation, the proof sheet and export."""
