"""Reads workbooks, delimited text, web pages and XML as rows of text."""
