"""Yes or No."""
