"""Evaluation, and the papers' studies: tuning, ablation, learning curves, explanation."""
