"""Reaching the bowlers: notices, contacts, substitutes and sign-up."""
