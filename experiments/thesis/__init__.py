"""The thesis's runs, the audit of its printed numbers, and the diagnosis of the gap."""
