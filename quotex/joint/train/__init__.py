"""Training the joint model. Only this part of it needs Theano."""
