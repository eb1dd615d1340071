"""What a class did beside what theory says, as slides. All of it comes from the game's data."""
