"""The model judge at work: which episodes it is asked about, by plain calls or in batches, and what is stored."""
