"""The strategy for turns. Start reading at `strategy`."""
