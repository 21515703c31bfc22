"""From markup to blocks, sentences, words and terms. All text is normalised here."""
