"""Getting better at the game: rated puzzles, a review's shots retried, insights and achievements."""
