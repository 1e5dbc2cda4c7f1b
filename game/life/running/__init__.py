"""What stands between the engines and their users: pacing, switching, and standing in."""
