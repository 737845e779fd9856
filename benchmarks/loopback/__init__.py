"""The bot as a real process, against a stand-in for Discord that listens on loopback."""
