"""A secretary's league night: recaps from paper, decisions about matches, closing weeks and corrections."""
