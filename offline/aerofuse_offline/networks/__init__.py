"""GSCNet and its parts. docs/models.md says where they differ from the paper."""
