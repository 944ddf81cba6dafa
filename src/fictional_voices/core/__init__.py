"""What every stage builds on: parameters, errors, and the formats passed between stages."""
