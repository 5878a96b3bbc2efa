"""Train the network from a pretrained teacher. Only this package needs torch and transformers."""
