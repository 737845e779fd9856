"""The bot as a host runs it: the process, its log and the check of its set-up."""
