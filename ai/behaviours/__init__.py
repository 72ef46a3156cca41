"""What bots can do. An archetype in assets/ai/ lists some of these, the most pressing first."""
