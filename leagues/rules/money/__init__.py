"""The treasurer’s books. Amounts are whole cents: the currency’s smallest unit."""
