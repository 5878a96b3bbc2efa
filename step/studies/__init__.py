"""Evaluation and the papers' studies: `evaluation`, `tuning`, `ablation`, `curve`, `explanation`."""
