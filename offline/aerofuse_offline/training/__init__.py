"""Recipes, augmentation, the training loop and scores."""
