"""What people type and read: names, numbers, dates and phrases."""
