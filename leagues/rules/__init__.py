"""The rules of a league, as pure functions over plain facts: no Django, and no clock."""
