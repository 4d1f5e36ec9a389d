"""What each message says and offers: functions from results to screens."""
