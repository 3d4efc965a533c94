"""Finding mistakes in a learner's own writing, and having them corrected and filed."""
