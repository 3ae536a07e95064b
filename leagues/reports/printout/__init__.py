"""What a report or a blank recap says, as one value."""
