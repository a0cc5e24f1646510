"""The joint model's runs, and its teacher."""
