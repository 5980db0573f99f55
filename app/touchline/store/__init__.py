"""The database: its engine and tables."""
