#!/usr/bin/env python
"""Django's command-line utility."""

from bowlingsite.__main__ import main

if __name__ == "__main__":
    main()
