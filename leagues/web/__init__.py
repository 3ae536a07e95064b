"""What every view needs: authorising, devices, addresses, posted forms and previews."""
