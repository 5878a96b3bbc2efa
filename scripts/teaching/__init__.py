"""The teachers of the shipped networks, and the sentence network in torch."""
