"""What a maker needs for one board: parts, wiring, and a case in card or plastic."""
