"""The families of rule, one module each. `FAMILIES` in `life/rule.py` lists their parsers."""
