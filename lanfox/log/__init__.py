"""The signed log: its charter, its entries, and how the roster changes. See protocol/log.md."""
