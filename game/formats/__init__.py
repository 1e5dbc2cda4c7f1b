"""Pattern files: text to cells and back."""
