"""Side action. A pot knows only its entrants, their handicaps and their games."""
