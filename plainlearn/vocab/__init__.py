"""The learner's words and phrases, and the dictionaries that explain them."""
