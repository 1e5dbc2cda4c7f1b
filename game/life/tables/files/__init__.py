"""Reading Golly's `.rule` files. A rule file is data: reading it runs nothing and opens no other file."""
