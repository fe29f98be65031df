"""Workbooks in Google Sheets."""
