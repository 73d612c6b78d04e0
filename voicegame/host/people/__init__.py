"""Who is at the table, and what the home remembers of them."""
