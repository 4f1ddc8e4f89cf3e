"""What the command prints. It reads marts and computes no score."""
