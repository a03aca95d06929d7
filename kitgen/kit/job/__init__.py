"""What a run is asked to make, and the files that it makes in memory."""
