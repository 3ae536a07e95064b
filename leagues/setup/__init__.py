"""Leagues, seasons and their rules, teams, rosters and schedules."""
