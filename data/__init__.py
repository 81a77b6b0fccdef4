"""The chapter's data sets, installed as `chapter_lib.data`."""
