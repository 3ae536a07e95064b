"""The treasurer’s books: collecting, the ledger, the prize list and the payout."""
