"""What a user may ask for. Each action turns the draft that it meets into an edit, or refuses."""
