"""Hill climbing on the chooser's weights."""
