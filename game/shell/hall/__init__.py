"""What a crowd may see: rankings, podiums and races."""
