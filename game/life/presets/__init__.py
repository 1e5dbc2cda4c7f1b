"""Rules to choose from, and the soups that suit them."""
