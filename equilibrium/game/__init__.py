"""The rules, positions, boards and their index, objectives, and the kernels' workspace."""
