"""TOML as authors write it: values that know their lines, and edits that keep comments."""
