"""What commands do: `plan` says which stages a `Request` needs, and `execute` runs them."""
