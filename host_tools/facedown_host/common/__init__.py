"""What every other package needs: errors, files, wording and board profiles."""
