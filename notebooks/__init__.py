"""The chapter's notebooks, installed as `chapter_lib.notebooks`."""
