"""What every subject stands on: locks, the log, the writer of scores, the replay and who may read what."""
