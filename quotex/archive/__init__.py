"""From users' files to their outputs: the steps that the command and the Python interface share."""
