"""From labelled documents to a model: `Examples`, then a kind's own training."""

from step.training.settings import Settings
from step.training.trainer import train

__all__ = ["Settings", "train"]
