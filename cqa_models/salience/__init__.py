"""The default method: a small learned relevance, and rules for what reads well."""
