"""Speech: the turns of a conversation, quotations, and who speaks each to whom."""
