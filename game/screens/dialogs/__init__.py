"""Dialogs that know about Life."""
