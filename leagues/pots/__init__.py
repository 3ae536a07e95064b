"""Side action on a league night: setting it up, selling, the draw, live results and paying."""
