"""What every other layer uses: errors, limits, text, files, privacy, and the project with its digests."""
