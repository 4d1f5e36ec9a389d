"""What the bot sends by itself: each kind of post, and the ways of delivering one."""
