"""A teacher model behind any OpenAI-compatible endpoint."""
