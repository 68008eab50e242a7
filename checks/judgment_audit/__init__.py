"""The independent audit: every state and target rebuilt from the original files.

It shares no code with the adapters, so a fault in one cannot hide in both. This is the one place
where logic is written twice on purpose.
"""
