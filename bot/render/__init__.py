"""Pictures and spoken boards, made from what the player can see."""
