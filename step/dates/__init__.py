"""The calendar, and the grammar that reads times and dates from words alone."""
