"""Training the readers of `salience` in TensorFlow, which nothing else in `salience` imports."""
