"""Accounts, invitations and reset links."""
