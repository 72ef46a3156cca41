"""Bot behaviours. Each profile in assets/ai/ lists some of them, in order of priority."""
