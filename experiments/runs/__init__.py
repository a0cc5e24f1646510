"""Jobs, the records that they leave, and how those are compared."""
