"""What runs produce: the records, and how they are stored."""
