"""What a tournament needs of Discord besides its commands: its standing, its threads and its announcements."""
