"""The independent audit: every state and target rebuilt from the original files.

It shares no logic with the adapters, so a fault in one cannot hide in both. This is the one place
where logic is written twice on purpose. Only the cells of users' tables and of UAReviews reach
both through one reader.
"""
