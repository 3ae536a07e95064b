"""What stands between the network and Django. All waiting is done on the event loop, where it costs nothing."""
