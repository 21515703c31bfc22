"""The TensorFlow networks. Training and summarizing run the same code on the same `Rows`."""
