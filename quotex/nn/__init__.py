"""Layers and optimisers, and the back ends that compile them."""
