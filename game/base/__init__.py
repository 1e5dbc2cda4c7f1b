"""What every layer needs: errors, paths, safe files, settings, translation, background jobs."""
