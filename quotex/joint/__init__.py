"""The whole-document model behind `quotex extract`."""
