"""What stands between the network and Django. All waiting is done here, on the event loop."""
