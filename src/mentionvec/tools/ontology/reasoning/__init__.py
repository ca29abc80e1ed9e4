"""Whether new axioms follow already, do harm, or are past deciding."""
